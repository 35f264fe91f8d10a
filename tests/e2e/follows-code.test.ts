import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, dismiss, findings, getResult, stats } from '@adv-review/core/library';
import { describe, expect, test } from 'vitest';
import { reviewer } from '../support/index.ts';
import { BAD_LIB, branch, DIVIDES, FIXED, LIB, states } from './branch-world.ts';
import { allFixed, allRuled, CART, EMPTY_CART, held, numberedFiles, until } from './quick-world.ts';

const KIMI = { author: 'claude', with: 'api:kimi-k3' };

describe('coverage', () => {
  test('adds up: only an edit is sent, and commits, the index and a range need no call', async () => {
    const { world, model, round, verdict, sent, here } = await branch();
    world.write(numberedFiles(2, 40));
    expect(await check(here)).toMatchObject({ kind: 'check', status: 'partial', next: 'adv-review review' });
    await round(reviewer());
    world.commit();
    world.write({ 'cart.js': `${CART}export const empty = [];\n` });
    expect((await check(here)).coverage.unconfirmed).toEqual(['cart.js']);

    expect(await round(reviewer())).toMatchObject({
      verdict: 'SHIP',
      coverage: { earlier: { linesSent: 1, lines: 84 } },
    });
    expect(sent()).toMatch(/outline.*f0\.js.*\+export const empty/s);
    expect(sent()).not.toMatch(/value_0_1|\+export function total/);
    world.git('add', '--all');
    expect([await verdict({ staged: true }), await verdict({ uncommitted: true })]).toEqual(['SHIP', 'SHIP']);
    world.commit();
    expect(await round(reviewer(), { commit: 'main..work' })).toMatchObject({ cached: true, verdict: 'SHIP' });
    expect(model.calls).toHaveLength(2);
  });

  test('the last commit of a branch that was reviewed as a whole is covered', async () => {
    const { world, round, verdict } = await branch();
    world.commit();
    world.commit({ 'cart.js': FIXED });
    await round(reviewer());
    expect(await verdict({ commit: 'HEAD' })).toBe('SHIP');
    expect(await verdict({ commit: 'HEAD~1' })).toBe('REVIEW_NEEDED');
  });

  test('half of a confirmed change is not confirmed', async () => {
    const { world, round, verdict, sent } = await branch();
    world.write({ 'lib.js': `${LIB}export const guard = true;\n` });
    await round(reviewer());
    world.git('add', 'cart.js');
    expect(await verdict({ staged: true })).toBe('REVIEW_NEEDED');
    await round(reviewer(), { staged: true });
    expect(sent()).toContain('+export function total');
  });

  test('dropping or renaming one file of a large step sends only that', async () => {
    const { world, round, verdict, sent } = await branch();
    world.write(numberedFiles(3, 300));
    await round(reviewer());
    world.write({ 'cart.js': null });
    renameSync(world.path('src/m0/f0.js'), world.path('src/moved.js'));
    expect(await verdict()).toBe('REVIEW_NEEDED');
    await round(reviewer());
    expect(sent()).toMatch(/-export function total/);
    expect(sent()).not.toMatch(/\+export const value_/);
    expect(await verdict()).toBe('SHIP');
  });

  test('after a rebase, only a file whose base changed is reviewed again', async () => {
    const { world, round, verdict, onMain, sent, here } = await branch();
    world.commit({ 'lib.js': `${LIB}export const last = 1;\n` });
    await round(reviewer());
    onMain({ 'lib.js': `// Constants.\n${LIB}`, 'other.js': 'export {};\n' });
    world.git('rebase', 'main');
    expect((await check(here)).coverage.unconfirmed).toEqual(['lib.js']);
    await round(reviewer());
    expect(sent()).not.toContain('function total');
    expect(await verdict()).toBe('SHIP');
  });

  test.for([
    [{}, { focus: 'races' }, false],
    [{ focus: 'races' }, {}, true],
    [{ stance: 'standard' }, {}, false],
    [{ effort: 'low' }, {}, false],
    [{ effort: 'max' }, { effort: 'low' }, true],
    [{}, { against: 'README.md' }, false],
  ])('a review with %j, for a request with %j, counts: %s', async ([had, wanted, isCovered]) => {
    const { round, verdict } = await branch();
    await round(reviewer(), had);
    expect((await verdict(wanted)) === 'SHIP').toBe(isCovered);
  });

  test('a mode, a link and a bare rename are content too', async () => {
    const { world, round, verdict } = await branch();
    world.git('mv', 'lib.js', 'constants.js');
    await world.exec('sh', ['-c', 'ln -s cart.js link.js']);
    await round(reviewer());
    world.commit();
    expect(await verdict()).toBe('SHIP');
    await world.exec('sh', ['-c', 'chmod +x constants.js']);
    expect(await verdict()).toBe('REVIEW_NEEDED');
  });

  test('an edit during a review is not covered by it, and the result says that it is stale', async () => {
    const { world, model, round, verdict, here } = await branch();
    const slow = held();
    const running = round(slow.script);
    await until(() => model.calls.length > 0);
    world.write({ 'cart.js': FIXED });
    slow.release();
    const { id, stale, head } = await running;
    expect([stale, head, await verdict()]).toEqual([true, world.git('rev-parse', 'HEAD'), 'REVIEW_NEEDED']);
    const { stdout, exitCode } = await world.run(['result']);
    expect([stdout.split('\n')[0], exitCode]).toEqual([expect.stringMatching(/STALE/), 0]);
    world.commit({ 'cart.js': CART });
    expect((await getResult({ id, ...here })).stale).toBeUndefined();
  });
});

describe('a blocker follows the code', () => {
  const MOVES = {
    'a commit': ({ world }) => world.commit(),
    'a renamed branch': ({ world }) => world.git('branch', '-m', 'renamed'),
    'a rewrite of its line, on a renamed branch': ({ world }) => {
      world.git('branch', '-m', 'renamed');
      world.write({ 'lib.js': LIB.replace('constant20 = 20', 'twenty = half(40)') });
    },
    'a rewrite of its line, on a new branch': ({ world }) => {
      world.git('checkout', '-b', 'next');
      world.commit({ 'lib.js': LIB.replace('constant20 = 20', 'twenty = half(40)') });
    },
    'a rename of its file': ({ world }) => world.commit({ 'lib.js': null, 'numbers.js': BAD_LIB }),
    'an amend and a rebase': ({ world, onMain }) => {
      world.commit();
      world.write({ 'lib.js': `${BAD_LIB}// More.\n` });
      world.git('commit', '--all', '--amend', '--no-edit');
      onMain({ 'lib.js': `// Constants.\n${LIB}` });
      world.git('rebase', 'main');
    },
    'a cherry-pick into another worktree': ({ world, here }) => {
      const commit = world.commit();
      world.git('worktree', 'add', '-b', 'other', world.path('~/other'), 'main');
      world.git('-C', world.path('~/other'), 'cherry-pick', '-x', commit);
      here.cwd = world.path('~/other');
    },
    'a move of the repository': ({ world, here }) => {
      renameSync(world.project, world.path('~/moved'));
      here.cwd = world.path('~/moved');
    },
  };
  test.for(Object.keys(MOVES))('through %s, though later reviewers overlook it', async (move) => {
    const setup = await branch();
    const { world, round, verdict } = setup;
    world.write({ 'cart.js': null, 'lib.js': BAD_LIB });
    const [{ id }] = (await round(reviewer([DIVIDES]))).findings;
    MOVES[move](setup);
    expect(await round(reviewer())).toMatchObject({ verdict: 'REVIEW_NEEDED', findings: [{ id }] });
    expect(await verdict()).toBe('REVIEW_NEEDED');
  });

  test('but not to a branch without it, and once merged it is inherited', async () => {
    const { world, round, verdict, sent, here } = await branch();
    world.commit({ 'lib.js': BAD_LIB });
    const [{ id }] = (await round(reviewer([DIVIDES]))).findings;
    world.git('checkout', '-b', 'other', 'main');
    world.commit({ 'lib.js': LIB.replace('constant20 = 20', 'constant20 = 21') });
    expect(await round(reviewer())).toMatchObject({ verdict: 'SHIP', findings: [] });
    expect(sent()).not.toContain('divide');
    expect(await findings(here)).toMatchObject([{ id, branches: ['work'] }]);

    world.git('checkout', 'main');
    world.git('merge', '--squash', 'work');
    world.commit();
    world.git('checkout', '-b', 'third');
    world.write({ 'note.js': 'export const note = 1;\n' });
    expect(await round(reviewer())).toMatchObject({ verdict: 'SHIP', findings: [{ id, state: 'inherited' }] });
    expect(await verdict()).toBe('SHIP');
  });

  test.for([
    ['a changed line', FIXED],
    ['an added guard', CART.replace('  return', '  if (items.length === 0) return 0;\n  return')],
    ['an indentation', CART.replace('  return', '    return')],
  ])('a fix that is %s holds through later edits, and only where it is', async ([, fixed]) => {
    const { world, round, verdict } = await branch();
    const broken = world.commit();
    await round(reviewer([EMPTY_CART]));
    world.commit({ 'cart.js': fixed });
    expect(states(await round(allFixed))).toEqual(['fixed']);
    world.commit({ 'cart.js': `// Sums.\n${fixed}` });
    expect(await round(reviewer())).toMatchObject({ verdict: 'SHIP', findings: [] });
    expect(await verdict({ commit: broken })).toBe('REVIEW_NEEDED');
    world.write({ 'cart.js': `// Sums.\n${CART}` });
    expect(states(await round(reviewer()))).toEqual(['open']);
  });

  test('a fix may be rewritten, but a revert of it blocks even after both were merged', async () => {
    const { world, round } = await branch();
    await round(reviewer([EMPTY_CART]));
    world.write({ 'cart.js': FIXED });
    await round(allFixed);
    world.commit({ 'cart.js': CART.replace('price)', 'price, ZERO)') });
    expect((await round(reviewer())).verdict).toBe('SHIP');
    world.git('branch', '--force', 'main');
    world.git('checkout', '-b', 'undo');
    world.write({ 'cart.js': CART });
    expect(states(await round(reviewer()))).toEqual(['open']);
  });
});

describe('who may close a finding', () => {
  test('not a reviewer that calls an unchanged line fixed, nor another vendor that calls it mistaken', async () => {
    const { round } = await branch();
    await round(reviewer([EMPTY_CART]), KIMI);
    expect(states(await round(allFixed, { followup: 'Done.' }))).toEqual(['open']);
    expect(states(await round(allRuled('withdrawn'), { followup: 'Wrong.', with: 'api:glm-5' }))).toEqual(['open']);
    expect(await round(allRuled('withdrawn'), { followup: 'Wrong.' })).toMatchObject({
      verdict: 'SHIP',
      findings: [{ state: 'withdrawn', reason: 'Gone.' }],
    });
  });

  test('not a panel in which one member still calls it open', async () => {
    const { world, round } = await branch();
    await round(reviewer([EMPTY_CART]));
    world.write({ 'cart.js': FIXED });
    const divided = (call) => allRuled(call.model === 'glm-5' ? 'open' : 'fixed')(call);
    expect(states(await round(divided, { with: 'api:kimi-k3,api:glm-5', panel: 2 }))).toEqual(['open']);
  });

  test('a second round with no author keeps the first one’s vendor out', async () => {
    const { world, model, round, verdict } = await branch({
      env: { ADVERSARIAL_REVIEW_API_MODEL: 'claude-opus-5,kimi-k3' },
    });
    await round(reviewer([EMPTY_CART]), { author: 'claude' });
    world.write({ 'cart.js': FIXED });
    const own = await round(allFixed, { with: 'api:claude-opus-5' });
    expect([states(own), own.independent, await verdict()]).toEqual([['open'], false, 'REVIEW_NEEDED']);
    expect(await round(allFixed)).toMatchObject({ verdict: 'SHIP', author: ['anthropic'] });
    expect(model.calls.at(-1).model).toBe('kimi-k3');
  });

  test('someone with two vendors can change agent in mid-branch, and rebase', async () => {
    const setup = await branch({ env: { ADVERSARIAL_REVIEW_API_MODEL: 'claude-opus-5,gpt-6' } });
    const { world, model, round, here, onMain } = setup;
    world.commit(
      { 'lib.js': `${LIB}export const first = 1;\n` },
      'One\n\nCo-authored-by: Claude <noreply@anthropic.com>',
    );
    await round(reviewer([EMPTY_CART]), { host: 'claude' });
    world.commit({ 'cart.js': FIXED, 'lib.js': `${LIB}export const first = 1;\nexport const second = 2;\n` });
    await round(allFixed, { host: 'codex' });
    expect(model.calls.map((call) => call.model)).toEqual(['gpt-6', 'claude-opus-5']);
    expect(await check({ ...here, host: 'codex' })).toMatchObject({ verdict: 'SHIP', independent: true });

    onMain({ 'lib.js': `// Constants.\n${LIB}` });
    world.git('rebase', 'main');
    await round(reviewer(), { host: 'codex' });
    expect(await check(here)).toMatchObject({ verdict: 'SHIP', independent: false });
  });

  test('someone with one vendor gets a clean check by a standing list, and not by the flag', async () => {
    const { world, round, verdict, here } = await branch();
    expect((await round(reviewer(), { host: 'claude', with: 'api:claude-opus-5' })).verdict).toBe('SHIP');
    expect(await verdict()).toBe('REVIEW_NEEDED');
    world.write({ '~/.config/adversarial-review/config.json': '{"with": ["api:claude-opus-5"]}' });
    await round(reviewer([EMPTY_CART]), { host: 'claude' });
    world.write({ 'cart.js': FIXED });
    await round(allFixed, { host: 'claude' });
    expect(await check(here)).toMatchObject({ verdict: 'SHIP', independent: false });
  });
});

describe('the commands', () => {
  test('dismiss takes several ids or prefixes and can be undone; purge keeps findings; stats counts them', async () => {
    const { world, round, verdict, here } = await branch();
    const { findings: found } = await round(reviewer([EMPTY_CART, { title: 'No test covers it' }]));
    const [first, second] = found.map(({ id }) => id);
    const report = (await world.run(['check'])).stdout;
    expect(report.trimEnd().split('\n').at(-2)).toBe(`adv-review dismiss ${first} ${second} --reason 'WHY'`);
    expect((await world.run(['dismiss', first, 'fnothing', '--reason', 'x'])).exitCode).toBe(1);
    expect(await findings(here)).toHaveLength(2);

    await world.run(['dismiss', first.slice(0, 6), second, '--reason', 'Intended.']);
    expect([await verdict(), await findings(here)]).toEqual(['SHIP', []]);
    await dismiss({ id: first, undo: true, ...here });
    expect(await stats(here)).toMatchObject([{ reviewer: 'api', calls: 1, findings: { open: 1, dismissed: 1 } }]);

    await world.run(['purge', '--here']);
    expect(states(await round(reviewer()))).toEqual(['open', 'dismissed']);
    await world.run(['purge', '--ledger']);
    expect(await findings({ all: true, ...here })).toEqual([]);
  });

  test("a blind brief's command shows the change, new files included and secret ones not", async () => {
    const { world, round } = await branch();
    world.write({ 'lib.js': BAD_LIB, '.env': 'PASSWORD=hunter2-hunter2\n', "it's new.js": 'export const odd = 1;\n' });
    const { brief } = await round(reviewer(), { blind: true });
    const { stdout } = await world.exec('sh', ['-c', /```sh\n(.*)\n```/.exec(brief)[1]], { cwd: '~/' });
    for (const line of ['+export function total', '+export const constant20 = divide', '+export const odd'])
      expect(stdout).toContain(line);
    expect(stdout).not.toContain('hunter2');
  });

  test('a sealed run shows nowhere and makes check exit 4, until an hour has passed', async () => {
    const { world, round, here } = await branch();
    const { id } = await round(reviewer([EMPTY_CART]), { blind: true });
    const { exitCode, json } = await world.run(['check', '--json']);
    expect([exitCode, json.sealed, json.findings, await findings(here)]).toEqual([4, [id], [], []]);

    world.write({ '~/later.cjs': 'const { now } = Date; Date.now = () => now() + 3_700_000;' });
    const later = await world.run(['check', '--json'], {
      env: { NODE_OPTIONS: `--require ${world.path('~/later.cjs')}` },
    });
    expect([later.exitCode, states(later.json)]).toEqual([3, ['open']]);
  });

  test('check finds a credential with no review, and it can be dismissed', async () => {
    const { world, round, verdict, here } = await branch();
    world.write({ 'aws.js': `export const id = '${['AKIA', 'Q3EGRI7ZB4XK2M6W'].join('')}';\n` });
    const [{ id, origin }] = (await check(here)).findings;
    await dismiss({ id, reason: 'A test key.', ...here });
    await round(reviewer());
    expect([origin, await verdict()]).toEqual(['local', 'SHIP']);
  });

  test('any damaged, missing or newer file of a ledger is an error that names it and the way out', async () => {
    const { world, round, here } = await branch();
    await round(reviewer([EMPTY_CART]));
    const folder = world.path('~/.local/state/adversarial-review/ledgers');
    const paths = readdirSync(folder, { recursive: true }).flatMap((name) =>
      name.endsWith('.json') ? join(folder, name) : [],
    );
    expect(paths).toHaveLength(5);
    for (const path of paths) {
      const text = readFileSync(path, 'utf8');
      for (const [content, wayOut] of [
        [text.slice(0, 20), 'purge --ledger'],
        ['{"format":3}', 'Upgrade'],
      ]) {
        writeFileSync(path, content);
        const { status, error } = await check(here);
        expect([status, error]).toEqual(['failed', expect.stringMatching(`${path}.*${wayOut}`)]);
      }
      rmSync(path);
      expect((await check(here)).verdict).not.toBe('SHIP');
      writeFileSync(path, text);
    }
  });
});
