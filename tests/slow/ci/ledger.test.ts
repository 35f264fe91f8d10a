import { brotliDecompressSync } from 'node:zlib';
import { beforeEach, describe, expect, test } from 'vitest';
import { listOf, onGitHub, onGitLab, ruling, UNAWAITED } from '../../e2e/ci/setup.ts';
import { TOKEN } from '../../e2e/gates/setup.ts';
import { OVERDRAWN, UNDOCUMENTED } from '../../e2e/github/setup.ts';
import { held, until } from '../../e2e/quick-world.ts';
import { REFUND } from '../../support/hosted.ts';
import { reviewer, skipWithout } from '../../support/index.ts';

const FIXED = REFUND.replace('+= amount', '+= Math.min(amount, balance)');
const states = ({ json }) => json.findings.map(({ title, state }) => [title, state]);
const unpacked = ({ body }) =>
  brotliDecompressSync(Buffer.from(/ledger:1 \w+ (\S+)/.exec(body)[1], 'base64')).toString();

describe.for([
  ['gh', onGitHub],
  ['glab', onGitLab],
] as const)('through %s', ([program, setUp]) => {
  beforeEach(({ skip }) => skipWithout(program, skip));

  /** A pull request whose first job has found a blocker. */
  async function blocked(options = {}) {
    const setting = await setUp({ head: { 'refund.js': REFUND, 'list.js': listOf('first') }, ...options });
    setting.say([OVERDRAWN]);
    const first = await setting.job();
    expect(first.exitCode, first.stderr).toBe(3);
    setting.say(ruling('open'));
    return { ...setting, id: first.json.findings[0].id };
  }

  test('a fix ends a blocker, a revert brings it back, and a job that is run again costs and posts nothing', async () => {
    const { host, model, say, job, posts } = await blocked();
    expect([(await job()).exitCode, model.calls.length, posts().length]).toEqual([3, 1, 1]);
    host.push({ 'refund.js': FIXED });
    say(ruling('fixed'));
    const fixed = await job();
    expect([fixed.exitCode, states(fixed)]).toEqual([0, [[OVERDRAWN.title, 'fixed']]]);
    expect(model.calls[1].prompt).not.toContain('+export const first_3');
    host.push({ 'refund.js': REFUND });
    say([]);
    expect(states(await job())).toEqual([[OVERDRAWN.title, expect.stringMatching(/open|new/)]]);
    expect(posts().at(-1).body).toContain('REVIEW_NEEDED');
  });

  test('a blocker outlives a force push and a rebase, whether or not the forge still has the old commits', async () => {
    const { host, model, say, job, lineComments } = await blocked({ base: { 'refund.js': '// Refunds.\n' } });
    say([]);
    host.authorGit('reset', '--soft', 'main');
    host.push({ 'list.js': listOf('first', 'export const amended = 1;\n') }, 'Amended');
    expect((await job()).exitCode).toBe(3);
    expect(model.calls[1].prompt).toContain('amended');
    expect(model.calls[1].prompt).not.toContain('+export const first_3');

    host.advanceTrunk({ 'refund.js': '// Refunds, again.\n' });
    host.authorGit('reset', '--hard', 'main');
    const rewritten = 'export const refund = (sale, sum) => bank.pay(sale.card, (sale.paidBack += sum));\n';
    host.push({ 'refund.js': rewritten, 'list.js': listOf('first', 'export const rebased = 1;\n') });
    host.git('-c', 'gc.reflogExpireUnreachable=now', 'gc', '--prune=now');
    const rebased = await job();
    expect([rebased.exitCode, states(rebased)]).toEqual([3, [[OVERDRAWN.title, 'open']]]);
    expect(model.calls[2].prompt).toContain('+export const first_3');
    expect(lineComments()).toHaveLength(1);
  });

  test('only a maintainer commands, and a dismissal outlasts the comment that made it', async () => {
    const { host, bot, id, job, comment, say } = await blocked();
    for (let n = 0; n < 120; n++) comment('stranger', 'Nice.');
    for (const author of ['stranger', 'reporter', bot]) {
      comment(author, `/adv-review dismiss ${id} Fine.`);
      comment(author, '/adv-review reset');
    }
    comment('maintainer', `They wrote:\n/adv-review dismiss ${id} Fine.`);
    host.edit(comment('maintainer', 'Thanks.'), bot, `/adv-review dismiss ${id} Fine.`);
    comment('maintainer', `/adv-review dismiss ${id}`);
    comment('maintainer', '/adv-review dismiss fzzzzzzz Fine.');
    const ignored = await job();
    expect([ignored.exitCode, ignored.json.cached]).toEqual([3, true]);
    expect(ignored.json.notes.join('\n')).toMatch(/edited by another.*no reason.*no finding has/s);
    expect(ignored.json.notes.join()).not.toMatch(/stranger|reporter/);

    const given = comment('maintainer', `/adv-review dismiss \`${id}\`\r\nThe gateway checks it. ${TOKEN}`);
    const dismissed = await job();
    expect([dismissed.exitCode, dismissed.json.verdict]).toEqual([0, 'SHIP']);
    expect(dismissed.json.findings[0].reason).toMatch(/^maintainer: The gateway checks it. \[masked/);
    given.body = 'Gone.';
    host.push({ 'refund.js': `// Refunds.\n${REFUND}` });
    say([{ ...OVERDRAWN, line: 4, title: 'Refund amount is not checked against the balance' }]);
    expect((await job()).json).toMatchObject({ verdict: 'SHIP', findings: [{ id, state: 'dismissed' }] });
  });

  test('a clean ledger, copied by a stranger or echoed by the posting account, changes nothing', async () => {
    const clean = await setUp({ head: { 'refund.js': FIXED } });
    await clean.job();
    const [{ body }] = clean.posts();

    const { host, bot, say, model, job, addPost, comment } = await setUp({ head: { 'refund.js': FIXED } });
    const ownId = (post) => post.body.replace(/(ledger:1 )\w+/, `$1${post.id}`);
    const strangers = addPost('stranger', body);
    host.edit(strangers, 'stranger', ownId(strangers));
    const echoed = addPost(bot, body);
    echoed.body = ownId(echoed);
    const sticky = addPost(bot, 'Coming.');
    host.edit(sticky, bot, `The author says:\n${ownId({ id: sticky.id, body })}`);
    host.edit(addPost(bot, 'Coming.'), bot, body.replace(/(ledger:1 )\w+/, '$19'));
    comment(bot, body);
    say([{ ...OVERDRAWN, quote: 'Math.min(amount, balance)' }]);
    expect([(await job()).exitCode, model.calls.length]).toEqual([3, 1]);
    expect([(await job()).exitCode, model.calls.length]).toEqual([3, 1]);
  });

  test('a ledger that is edited or unreadable fails the job before any call, until a reset', async () => {
    const { host, bot, model, say, job, comment, posts } = await blocked();
    const [first] = posts();
    const { body } = first;
    for (const [editor, text, cause] of [
      ['maintainer', body, 'edited by another'],
      ['maintainer', 'Tidied up.', 'edited by another'],
      [bot, body.replace(/(ledger:1 \w+ )..../, '$1'), 'cannot be read'],
      [bot, body.replace('ledger:1', 'ledger:2'), 'newer adv-review'],
    ]) {
      host.edit(first, editor, text);
      const error = expect.stringMatching(new RegExp(`${cause}.*/adv-review reset`));
      expect(await job()).toMatchObject({ exitCode: 1, json: { verdict: null, error } });
    }
    expect(model.calls).toHaveLength(1);

    const reset = comment('maintainer', '/adv-review reset');
    say([]);
    expect([(await job()).exitCode, model.calls[1].prompt.includes('+export const first_3')]).toEqual([0, true]);
    reset.body = 'Gone.';
    host.edit(first, 'maintainer', 'Tidied up.');
    expect([(await job()).exitCode, model.calls.length]).toEqual([0, 2]);
  });

  test('a ledger that is not saved fails a clean review, which is then made again', async () => {
    const { host, model, job } = await setUp();
    for (const method of ['POST', 'PUT']) {
      host.intercept = (request) =>
        request.method === method && !request.path.endsWith('graphql') && { status: 403, body: { message: 'No' } };
      expect(await job()).toMatchObject({
        exitCode: 1,
        json: { verdict: null, error: expect.stringMatching(/not saved.*403/) },
      });
    }
    host.intercept = undefined;
    host.garble = ({ method, path }) => method === 'POST' && !path.endsWith('graphql') && { status: 502, body: {} };
    expect([(await job()).exitCode, (await job()).exitCode, model.calls.length]).toEqual([0, 0, 3]);
  });

  test.for(['deleted', 'never saved'])('a blocker on a line outlives a ledger that was %s', async (fate) => {
    const { host, model, say, job, posts, comment, lineComments } = await setUp();
    say([OVERDRAWN, UNAWAITED]);
    if (fate === 'never saved') host.intercept = ({ method }) => method === 'PUT' && { status: 403, body: {} };
    expect((await job()).exitCode).toBe(fate === 'deleted' ? 3 : 1);
    host.intercept = undefined;
    // The stand-ins number comments by their count, so this one stays, as a stranger's.
    if (fate === 'deleted') Object.assign(posts()[0], { ...comment('stranger', 'Nice.'), id: posts()[0].id });

    say([]);
    const { exitCode, json } = await job();
    expect([exitCode, json.findings.length, lineComments().length]).toEqual([3, 2, 2]);
    expect(model.calls[1].prompt).toContain(OVERDRAWN.problem);
    say(ruling('fixed'));
    expect((await job('--fresh')).exitCode).toBe(3);

    const { id } = json.findings.find(({ title }) => title === UNAWAITED.title);
    comment('maintainer', `/adv-review dismiss ${id} It is retried.`);
    host.push({ 'refund.js': FIXED });
    expect((await job()).json).toMatchObject({ verdict: 'SHIP', findings: { length: 2 } });
  });

  test('in a shallow, sparse, blobless clone the tools read what was never checked out', async () => {
    const { world, host, model, say, runner } = await setUp({
      base: { 'lib/limits.js': 'export const LIMIT = 3;\n', 'lib/far.js': 'export const FAR = 1;\n' },
      head: { 'refund.js': REFUND, 'lib/limits.js': 'export const LIMIT = 4;\n' },
    });
    for (const key of ['allowFilter', 'allowAnySHA1InWant']) host.git('config', `uploadpack.${key}`, 'true');
    const { cwd: whole, env } = runner();
    const [cwd, url] = [`${whole}-sparse`, world.git('-C', whole, 'config', 'remote.origin.url')];
    world.git('clone', '--depth=1', '--sparse', '--filter=blob:none', url, cwd);
    const reads = [{ path: 'lib/far.js' }, { path: 'lib/limits.js' }, { path: 'lib/limits.js', at: 'base' }];
    say((request) => {
      const input = reads[request.toolResults.length];
      return input ? { repo: 'read', input } : reviewer()(request);
    });
    const { json } = await world.run(['ci', '--pr', '7', '--json'], { cwd, env });
    expect(json.attempts).toMatchObject([{ access: 'tree' }]);
    expect(model.calls.at(-1).toolResults.join()).toMatch(/FAR = 1.*LIMIT = 4.*LIMIT = 3/s);
  });

  test('a plain post is no pass while a blocker that it knows nothing of stands', async () => {
    const { world, host, say, runner, posts } = await setUp();
    async function posted(machine) {
      const { json } = await world.run(['review', '--pr', '7', '--json'], machine);
      await world.run(['post', json.id], machine);
      return posts().at(-1).body;
    }
    const finder = runner();
    say([OVERDRAWN]);
    await posted(finder);
    say([]);
    expect(await posted(runner())).toMatch(/: REVIEW_NEEDED · no new blocker.*not known to this run.*P1/s);
    host.push({ 'refund.js': `assertCovered();\n${REFUND}` });
    say(ruling('fixed'));
    expect(await posted(finder)).toContain(': SHIP');
    host.push({ 'list.js': listOf('first') });
    expect(await posted(runner())).toContain(': SHIP');
  });

  test('an older run that ends last gives no verdict, and its finding blocks the next job', async () => {
    const { host, model, say, job, posts } = await setUp();
    const slow = held(reviewer([OVERDRAWN]));
    say(slow.script);
    const older = job();
    await until(() => model.calls.length === 1);
    host.push({ 'list.js': listOf('first') });
    say([]);
    expect((await job()).exitCode).toBe(0);
    slow.release();
    expect((await older).exitCode).toBe(3);
    expect(posts().map(({ body }) => body.split('\n')[1])).toEqual([
      expect.stringContaining('SHIP'),
      expect.stringContaining('findings of an earlier run'),
    ]);
    say(ruling('open'));
    expect(states(await job())).toEqual([[OVERDRAWN.title, 'open']]);
    expect(posts().at(-1).body).toContain('REVIEW_NEEDED');
  });

  test('an older run that ends last with nothing new posts nothing', async () => {
    const { host, model, say, job, posts } = await blocked();
    host.push({ 'list.js': listOf('second') });
    const slow = held(ruling('open'));
    say(slow.script);
    const older = job();
    await until(() => model.calls.length === 2);
    host.push({ 'list.js': listOf('third') });
    say(ruling('open'));
    await job();
    slow.release();
    expect([(await older).exitCode, posts().length]).toEqual([3, 2]);
  });

  test('a run takes in what another posted meanwhile, and the same finding is not raised twice', async () => {
    const { model, say, job, lineComments } = await setUp();
    const [first, second] = [
      held(reviewer([OVERDRAWN, UNAWAITED])),
      held(reviewer([{ ...OVERDRAWN, severity: 'P2' }])),
    ];
    say(first.script);
    const older = job();
    await until(() => model.calls.length === 1);
    say(second.script);
    const newer = job();
    await until(() => model.calls.length === 2);
    say(ruling('open'));
    first.release();
    const ids = (await older).json.findings.map(({ id }) => id);
    second.release();
    const { exitCode, json } = await newer;
    expect([exitCode, json.findings.map(({ id }) => id).sort(), lineComments().length]).toEqual([3, ids.sort(), 2]);
  });

  test('two runs that post at the same moment lose no finding', async () => {
    const { host, say, job, posts } = await setUp();
    const all = program === 'gh' ? host.reviews : host.notes;
    say([OVERDRAWN]);
    await job();
    const unseen = all.splice(0);
    // The stand-in numbers notes by their count.
    for (const _ of unseen) if (program === 'glab') host.addNote('stranger', 'Nice.');
    say([UNAWAITED]);
    await job();
    all.splice(0, program === 'glab' ? unseen.length : 0, ...unseen);
    expect(posts()).toHaveLength(2);
    say(ruling('open'));
    const titles = (await job()).json.findings.map(({ title }) => title);
    expect(titles.sort()).toEqual([UNAWAITED.title, OVERDRAWN.title]);
  });

  test("no secret, path or finding of this machine's other work gets into a comment", async () => {
    const { world, host, say, runner, posts, lineComments, comment, job } = await setUp({
      head: { 'refund.js': REFUND, 'client.js': `export const token = '${TOKEN}';\n` },
    });
    const { env } = runner();
    world.git('switch', '--create', 'unannounced-plan');
    world.commit({ 'refund.js': REFUND, 'merger.js': 'export const buyer = 1;\n' });
    say([OVERDRAWN, { title: 'The merger leaks', file: 'merger.js' }]);
    const local = (await world.run(['review', '--json'], { env })).json.findings.map(({ id }) => id);
    await world.run(['dismiss', ...local, '--reason', 'A private reason.'], { env });

    say([{ ...OVERDRAWN, impact: `See ${world.project}/refund.js and ${world.home}/x, with ${TOKEN}.` }]);
    const { exitCode, json } = await world.run(['ci', '--pr', '7', '--post', '--json', '--focus=a private remark'], {
      env,
    });
    expect([exitCode, json.findings.map(({ state }) => state)]).toEqual([3, ['new', 'new']]);
    const gists = (body) => Buffer.from(/:1 (\S+)/.exec(body)[1], 'base64').toString();
    const said = [...posts(), ...lineComments()].flatMap(({ body }) => [body, gists(body)]);
    expect([...said, unpacked(posts()[0])].join()).not.toMatch(
      new RegExp(`${TOKEN}|${world.root}|unannounced|merger|private re`),
    );

    // A credential keeps its id from job to job, so it can be dismissed.
    host.push({ 'list.js': listOf('first') });
    comment('maintainer', `/adv-review dismiss ${json.findings.map(({ id }) => id).join(', ')} Both are known.`);
    say([]);
    expect((await job()).json).toMatchObject({
      verdict: 'SHIP',
      findings: [{ state: 'dismissed' }, { state: 'dismissed' }],
    });
  });

  test('a fix within the diff is a suggestion, also over several lines of a renamed file', async () => {
    const { say, job, lineComments } = await setUp({
      base: { 'old.js': listOf('first') },
      head: { 'old.js': null, 'list.js': `// New.\n${listOf('first').replace("'first', 9)", "'first', -9)")}` },
    });
    const [wrong, next] = [
      "export const first_9 = lookUp('first', -9);",
      "export const first_10 = lookUp('first', 10);",
    ];
    const revision = `--- a/list.js\n+++ b/list.js\n@@ -1,9 +1,9 @@\n-${wrong}\n-${next}\n+// \`\`\`\n+export const both = 1;\n`;
    say(reviewer([{ file: 'list.js', line: 11, quote: wrong }, UNDOCUMENTED], { revision }));
    expect((await job()).exitCode).toBe(3);
    const [{ body, ...place }] = lineComments();
    expect(body).toMatch(/\n````suggestion(:-1\+0)?\n\/\/ ```\nexport const both = 1;\n````$/);
    expect(place).toMatchObject(
      program === 'gh'
        ? { path: 'list.js', start_line: 11, line: 12 }
        : { position: { old_path: 'old.js', new_path: 'list.js', old_line: 11, new_line: 12 } },
    );
  });
});
