import { readFileSync } from 'node:fs';
import { apply, check, findings, fix, review } from '@adv-review/core/library';
import { describe, expect, test } from 'vitest';
import { inTurn, reviewer, reviewOf, skipWithout } from '../../support/index.ts';
import { allFixed, allRuled, CART, EMPTY_CART, held, until } from '../quick-world.ts';
import { AUTHOR, castWorld, editing, FINDER, FIXED, idsIn, inRounds, PROVER, THE_FIX } from './cast.ts';

const findsThen = (...later) => inTurn(reviewer([EMPTY_CART]), ...later);
const cart = (world) => readFileSync(world.path('cart.js'), 'utf8');

test("the author's vendor fixes a copy, another confirms the edit, and the ledger counts it once it is applied", async () => {
  const { world, model, asked, here } = await castWorld({ review: findsThen(allFixed) });
  const { exitCode, stdout, stderr } = await world.run(['fix']);
  expect([exitCode, asked()]).toEqual([0, [`${FINDER} review`, `${AUTHOR} fix`, `${FINDER} review`]]);
  expect(stderr).toMatch(/Reviewing .*1 model call.*may take 3 rounds.*started.*Round 1 of 3: 1 fixed, 0 left/s);
  expect(stdout).toMatch(/^# SHIP ONCE APPLIED.*\+ {2}return items.*, 0\);.*adv-review apply r/s);
  expect(model.calls.flatMap(({ tools }) => tools.map(({ name }) => name))).not.toContain('run');
  expect([cart(world), (await check(here)).verdict, (await findings(here)).length]).toEqual([CART, 'REVIEW_NEEDED', 1]);

  expect((await apply(here)).next).toEqual(['check']);
  expect(cart(world)).toBe(FIXED);
  expect(await check(here)).toMatchObject({ verdict: 'SHIP', independent: true });
  world.write({ 'cart.js': `${FIXED}export const more = 1;\n` });
  expect(await review(here)).toMatchObject({
    verdict: 'SHIP',
    author: ['anthropic'],
    coverage: { earlier: { linesSent: 1 } },
  });
});

test('a blocker that the edit brings is fixed in the next round, and never holds up files that lack the edit', async () => {
  const worse = { path: 'cart.js', old: 'item.price)', content: 'item.price, NaN)' };
  const nan = {
    title: 'Every total is NaN',
    problem: 'It starts at NaN.',
    file: 'cart.js',
    line: 2,
    quote: 'item.price, NaN);',
  };
  const findsNan = ({ prompt }) => ({
    answer: reviewOf(prompt, [nan], { prior: idsIn(prompt).map((id) => ({ id, state: 'fixed', reason: 'Gone.' })) }),
  });
  const { world, cast, here } = await castWorld({ review: findsThen(findsNan), fix: editing(worse) });
  const first = await fix({ ...here, rounds: 1, apply: true });
  expect(first).toMatchObject({ verdict: 'REVIEW_NEEDED', patch: expect.stringContaining('NaN') });
  expect([first.applied, cart(world)]).toEqual([undefined, CART]);
  for (const open of [(await check(here)).findings, await findings(here)])
    expect(open.map(({ title }) => title)).toEqual([EMPTY_CART.title]);

  cast.review = allFixed;
  cast.fix = inRounds(editing(worse), editing({ path: 'cart.js', old: 'NaN', content: '0' }));
  const second = await fix({ ...here, apply: true });
  expect(second).toMatchObject({ verdict: 'SHIP', applied: true, fixRounds: [{ raised: [expect.any(String)] }, {}] });
  expect([cart(world), (await check(here)).verdict]).toEqual([FIXED, 'SHIP']);
});

test("a round without progress ends it, and the author's vendor never closes a finding", async () => {
  const { world, cast, asked, here } = await castWorld({ review: findsThen(allRuled('open')) });
  const comment = (text) => editing({ path: 'cart.js', old: 'export', content: `// ${text}\nexport` });
  cast.fix = comment('Checked.');
  expect(await fix(here)).toMatchObject({ verdict: 'REVIEW_NEEDED', fixRounds: [{ outcome: 'reviewed', fixed: [] }] });
  cast.fix = editing();
  expect(await fix(here)).toMatchObject({ patch: '', fixRounds: [{ outcome: 'no-edit' }] });

  cast.fix = editing(THE_FIX);
  cast.review = (request) => (request.model === AUTHOR ? allFixed(request) : { status: 401 });
  const { exitCode, json } = await world.run(['fix', '--apply', '--json']);
  expect([exitCode, json.verdict, json.fixRounds[0].outcome, cart(world)]).toEqual([2, null, 'unreviewed', CART]);
  expect(asked()).not.toContain(`${AUTHOR} review`);
  await apply(here);
  expect((await check(here)).coverage.unconfirmed).toEqual(['cart.js']);
});

test('what could not end well is refused before any call', async () => {
  const { model, here } = await castWorld();
  const errorOf = async (options) => (await fix({ ...here, ...options })).error;
  expect(await errorOf({ author: 'openai' })).toContain("No tool for openai, the author's vendor");
  expect(await errorOf({ fixer: `api:${FINDER}`, with: `api:${FINDER}` })).toContain('No other vendor than moonshot');
  expect(await errorOf({ fixer: 'codx' })).toContain('--fixer: there is no reviewer');
  expect(model.calls).toEqual([]);
});

describe('in the sandbox', () => {
  test('a wrong fix stays open though its reviewer calls it fixed, and the right one ends it', async ({ skip }) => {
    skipWithout('bubblewrap', skip);
    const wrong = editing({ path: 'cart.js', old: 'items.reduce', content: '[...items].reduce' });
    const { world, cast, asked, here } = await castWorld({ review: findsThen(allFixed), fix: wrong });
    expect(await fix({ ...here, prove: true })).toMatchObject({
      verdict: 'REVIEW_NEEDED',
      findings: [{ proof: { outcome: 'reproduced' } }],
    });
    expect(asked()).toEqual([`${FINDER} review`, `${PROVER} prove`, `${AUTHOR} fix`, `${FINDER} review`]);

    cast.fix = editing(THE_FIX);
    expect(await fix(here)).toMatchObject({
      verdict: 'SHIP',
      findings: [{ reason: expect.stringContaining('passes now') }],
    });
    expect((await apply({ ...here, tests: true })).files).toEqual(['cart.js', 'tests/empty.mjs']);
    expect(await check(here)).toMatchObject({
      findings: [],
      coverage: { unconfirmed: ['tests/empty.mjs'] },
    });
    expect(cart(world)).toBe(FIXED);
  });

  test('a round that breaks the tests is rolled back, and the fixer is told why', async ({ skip }) => {
    skipWithout('bubblewrap', skip);
    const breaks = editing({ path: 'cart.js', old: 'function total', content: 'function sum' });
    const { world, model, here } = await castWorld({
      review: findsThen(allFixed),
      fix: inRounds(breaks, editing(THE_FIX)),
    });
    expect((await fix({ ...here, test: 'no-such-runner' })).error).toContain('--test cannot be run');
    const test = `node -e "import('./cart.js').then(({ total }) => total([{ price: 1 }]))"`;
    const result = await fix({ ...here, test, apply: true });
    expect(result).toMatchObject({
      verdict: 'SHIP',
      fixRounds: [{ outcome: 'rolled-back', broke: test }, { outcome: 'reviewed' }],
    });
    expect(model.calls.some(({ prompt }) => /function sum.*total is not a function/s.test(prompt))).toBe(true);
    expect(cart(world)).toBe(FIXED);
  });

  test.for(['SIGINT', 'SIGKILL'])('%s leaves the files untouched and nothing running', async (signal, { skip }) => {
    skipWithout('bubblewrap', skip);
    const { world, model } = await castWorld({ review: findsThen(held().script) });
    const test = "grep -q ', 0' cart.js || exit 0; sleep 600 & sleep 600";
    const running = world.start(['fix', '--apply', '--test', test]);
    await until(() => model.calls.length === 3);
    let said = '';
    running.stderr.on('data', (text) => (said += text));
    await until(() => /edited.*running/s.test(said));
    running.kill(signal);
    await running;
    expect([await world.leftovers(), cart(world), world.git('status', '--porcelain')]).toEqual([
      [],
      CART,
      '?? cart.js',
    ]);
  });
});
