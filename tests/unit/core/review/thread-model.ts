import { crossValidate, dismiss, review } from '@adv-review/core/library';
import { purge } from '@adv-review/core/workflows/runs/manage';
import { expect } from 'vitest';
import { quickWorld } from '../../../e2e/quick-world.ts';
import { Dice } from '../../../soak/dice.ts';
import { receiptsIn, reviewOf } from '../../../support/index.ts';

/** `seenBy` is the only one to notice the bug. Anyone can rule on it once told. */
const BUGS = [
  { file: 'a.js', name: 'total', title: 'An empty cart throws' },
  { file: 'a.js', name: 'refund', title: 'Money is paid back twice', seenBy: 'glm-5' },
  { file: 'b.js', name: 'login', title: 'Expired sessions are accepted' },
  { file: 'b.js', name: 'upload', title: 'Paths escape the folder', seenBy: 'host' },
].map((bug) => ({ ...bug, quote: `export const ${bug.name} = broken_${bug.name}(input);` }));

const claimOf = ({ file, title, quote }) => ({ severity: 'P1', file, title, quote, problem: title });
const bugOf = ({ title }) => BUGS.find((bug) => bug.title === title);
const counts = ({ state }) => state === 'new' || state === 'open';

/** Plays a random history of one repository against an honest reviewer, and checks every result on the way. */
export async function playThread(seed: string, steps: number) {
  const dice = new Dice(seed);
  const log = [seed];
  let [present, trouble, branch, edits, latest] = [new Set(), '', 'one', 0, undefined];
  /** By branch: the bugs that were reported there, and have been in the code ever since. */
  let owed = { one: new Set(), two: new Set() };
  let [dismissed, sealed, ids] = [new Set(), [], new Map()];
  const commits = [];

  const { world, model } = await quickWorld(({ prompt, model }) => {
    if (trouble === 'outage' || (trouble === 'one down' && model === 'glm-5')) return { status: 401 };
    const told = [...prompt.matchAll(/^\{"id":.*$/gm)].map(([line]) => JSON.parse(line));
    const noticed = BUGS.filter(
      (bug) => (bug.seenBy ?? model) === model && present.has(bug) && prompt.includes(`+${bug.quote}`),
    );
    const prior = told
      .filter(({ severity }) => severity && trouble !== 'silent')
      .map((each) => ({ id: each.id, state: present.has(bugOf(each)) ? 'open' : 'fixed', reason: 'I looked.' }));
    const news = noticed.filter((bug) => !told.some((each) => bugOf(each) === bug)).map(claimOf);
    const receipts = receiptsIn(prompt).slice(trouble === 'skims' && model === 'kimi-k3' ? 1 : 0);
    return { answer: reviewOf(prompt, news, { prior, receipts }) };
  });
  const here = { env: world.env, cwd: world.path('.') };

  function nowPresent(bugs) {
    present = new Set(bugs);
    for (const set of [owed.one, owed.two, ...sealed.map(({ since }) => since)])
      for (const bug of set) if (!present.has(bug)) set.delete(bug);
  }
  function edit(bugs) {
    nowPresent(bugs);
    const lineOf = (bug) => (present.has(bug) ? bug.quote : `export const ${bug.name} = sound(input);`);
    const text = (name) => BUGS.flatMap((bug) => (bug.file === name ? `${lineOf(bug)}\n${'\n'.repeat(8)}` : []));
    world.write({ 'a.js': '// a\n'.repeat(++edits % 5) + text('a.js').join(''), 'b.js': text('b.js').join('') });
  }
  function check(result, run = { branch, since: present, isOutdated: false }) {
    log.push(`  ${result.status} ${result.verdict} ${result.findings.map((f) => `${bugOf(f).name}:${f.state}`)}`);
    const story = log.join('\n');
    if (!result.error?.includes('no earlier review')) expect(result.error, story).toBeUndefined();
    const titles = result.findings.filter(counts).map(({ title }) => title);
    expect(titles, story).toEqual([...new Set(titles)]);
    for (const finding of result.findings.filter(counts)) {
      if (run.since.has(bugOf(finding))) owed[run.branch].add(bugOf(finding));
      if (finding.origin === 'host-only' || run.since !== present) continue;
      const key = `${branch} ${finding.title}`;
      if (bugOf(finding).seenBy !== 'host') expect(finding.id, story).toBe(ids.get(key) ?? finding.id);
      ids.set(key, finding.id);
    }
    const obvious = run.since === present ? BUGS.filter((bug) => !bug.seenBy && present.has(bug)) : [];
    const left = [...owed[run.branch], ...obvious].filter((bug) => run.since.has(bug) && !dismissed.has(bug));
    if (result.verdict === 'SHIP') expect(left, story).toEqual([]);
    latest = result;
    return result;
  }
  async function ask(options, mishap = '') {
    trouble = mishap;
    log.push(`review ${JSON.stringify(options)} ${mishap}`);
    return review({ with: 'api:kimi-k3', ...options, ...here });
  }
  async function file(run) {
    log.push(`cross-validate ${run.id}`);
    check(await crossValidate({ id: run.id, findings: run.claims, ...here }), run);
  }

  const moves = {
    edit() {
      const flipped = dice.pick(BUGS);
      edit(BUGS.filter((bug) => present.has(bug) !== (bug === flipped)));
    },
    commit() {
      edit(present);
      world.commit({ 'count.txt': `${edits}\n` });
      commits.push({ sha: world.git('rev-parse', 'HEAD').trim(), present });
    },
    revert() {
      const commit = dice.pick(commits);
      world.git('reset', '--hard', commit.sha);
      nowPresent(commit.present);
    },
    branch() {
      branch = branch === 'one' ? 'two' : 'one';
      world.git('checkout', '-B', branch);
    },
    async review() {
      const who = dice.pick([{}, {}, { with: 'api:glm-5' }, { with: 'api:kimi-k3,api:glm-5', panel: 2 }]);
      const how = dice.pick([{}, {}, {}, { fresh: true }, { followup: 'See.' }, { followup: 'See.', restart: true }]);
      const mishap = dice.pick(['', '', '', '', '', 'outage', 'one down', 'skims', 'silent']);
      if (dice.percent(25)) {
        const { id, error } = await ask({ ...who, ...how, blind: true }, mishap);
        if (error) return;
        const claims = BUGS.filter((bug) => bug.seenBy === 'host' && present.has(bug)).map(claimOf);
        sealed.push({ id, claims, branch, since: new Set(present) });
        log.push(`  sealed ${id}`);
        if (dice.percent(50)) await file(sealed.pop());
        return;
      }
      const first = check(await ask({ ...who, ...how }, mishap));
      if (mishap || how.followup || dice.percent(50)) return;
      const calls = model.calls.length;
      const again = check(await ask(who));
      expect([model.calls.length, again.verdict], log.join('\n')).toEqual([calls, first.verdict]);
    },
    file: () => sealed.length > 0 && file(sealed.splice(dice.below(sealed.length), 1)[0]),
    async dismiss() {
      const finding = latest?.findings.find(counts);
      if (finding) dismissed.add(bugOf(await dismiss({ id: finding.id, reason: 'Intended.', ...here })));
    },
    purge() {
      purge(undefined, here);
      owed = { one: new Set(), two: new Set() };
      [dismissed, sealed, ids, latest] = [new Set(), [], new Map(), undefined];
    },
  };

  world.git('checkout', '-b', branch);
  present = new Set(BUGS.filter(() => dice.percent(50)));
  moves.commit();
  for (let step = 0; step < steps; step++) {
    const move = dice.weighted({ review: 20, edit: 7, commit: 3, revert: 4, file: 4, branch: 2, dismiss: 1, purge: 1 });
    const at = log.push(move) - 1;
    await moves[move]();
    log[at] += ` [${[...present].map(({ name }) => name)}]`;
  }
  edit([]);
  expect(check(await ask({})).verdict, log.join('\n')).toBe('SHIP');
  await world.close();
}
