import { existsSync, readFileSync } from 'node:fs';
import { apply, check, dismiss, prove, review } from '@adv-review/core/library';
import { beforeEach, expect, test } from 'vitest';
import { reviewer, skipWithout } from '../../support/index.ts';
import { allFixed, allRuled, CART, EMPTY_CART } from '../quick-world.ts';
import { castWorld, FINDER, FIXED, PROVER, proving, TEST } from './cast.ts';

beforeEach(({ skip }) => skipWithout('bubblewrap', skip));

test('another vendor than the finder reproduces a blocker, and then only its test or the user ends it', async () => {
  const minor = { severity: 'P2', title: 'No currency', file: 'cart.js', line: 1, quote: 'export function total' };
  const { world, cast, asked, here } = await castWorld({ review: reviewer([minor, EMPTY_CART]) });
  const { exitCode, stdout } = await world.run(['prove']);
  expect([exitCode, asked()]).toEqual([3, [`${FINDER} review`, `${PROVER} prove`]]);
  expect(stdout).toMatch(/· reproduced ·.*\$ node tests\/empty\.mjs.*TypeError: Reduce of empty.*adv-review prove\n/s);
  expect(stdout).not.toContain('verified');
  expect((await world.run(['result', '--format', 'sarif'])).stdout).toContain('Reproduced: a test by api fails');
  const [found, other] = (await check(here)).findings;
  expect([found.proof, other.proof]).toEqual([expect.objectContaining({ ...TEST, regression: false }), undefined]);
  expect(world.git('status', '--porcelain')).toBe('?? cart.js');

  const state = async (run) => (await run(here)).findings.find(({ id }) => id === found.id).state;
  world.write({ 'cart.js': `${CART}// Never empty.\n` });
  for (const word of ['fixed', 'withdrawn']) {
    cast.review = allRuled(word);
    expect(await state((here) => prove({ ...here, fresh: true }))).toBe('open');
  }
  world.write({ 'cart.js': FIXED });
  cast.review = allFixed;
  expect([await state(review), await state(check), await state(prove)]).toEqual(['open', 'open', 'fixed']);
  expect((await check(here)).verdict).toBe('SHIP');
  expect(asked().filter((call) => call.endsWith('prove'))).toHaveLength(1);

  world.write({ 'cart.js': CART });
  expect(await state(check)).toBe('open');
  await dismiss({ ...here, id: found.id, reason: 'Never empty.' });
  expect((await check(here)).verdict).toBe('SHIP');
});

test('a test that passes on the base shows a regression, and apply adds it; passing it by a trick ends nothing', async () => {
  const { world, cast, here } = await castWorld({ prove: proving([TEST], { outcome: 'reproduced', run: 1 }) });
  world.commit({ 'cart.js': FIXED });
  world.write({ 'cart.js': CART });
  const { findings, id } = await prove(here);
  expect(findings[0].proof).toMatchObject({ outcome: 'reproduced', regression: true });
  await expect(apply({ ...here, id })).rejects.toThrow('with --tests');
  expect(await apply({ ...here, id, tests: true })).toMatchObject({ files: ['tests/empty.mjs'], next: ['prove'] });
  expect(readFileSync(world.path('tests/empty.mjs'), 'utf8')).toBe(TEST.files[0].content);

  world.write({ 'tests/empty.mjs': null, 'cart.js': `process.exit(0);\n${CART}` });
  cast.review = allRuled('open');
  expect(await prove(here)).toMatchObject({
    verdict: 'REVIEW_NEEDED',
    notes: [expect.stringContaining('passes now, but')],
  });
});

test('a refuted finding blocks as disputed until its finder, who is shown why, withdraws it', async () => {
  const refutation = { outcome: 'refuted', quote: 'export function total(items) {', reason: 'Callers check first.' };
  const { world, model, cast, asked, here } = await castWorld({ prove: proving([], refutation) });
  await review(here);
  cast.review = allRuled('open');
  const { exitCode, stdout } = await world.run(['prove']);
  expect([exitCode, asked()]).toEqual([3, [`${FINDER} review`, `${PROVER} prove`, `${FINDER} review`]]);
  expect([stdout, model.calls.at(-1).prompt]).toEqual([
    expect.stringMatching(/· disputed ·.*Callers check first/s),
    expect.stringContaining('"disputed":{"reason":"Callers check first.'),
  ]);
  expect(await prove(here)).toMatchObject({ cached: true, verdict: 'REVIEW_NEEDED' });

  cast.review = (request) => allRuled(request.prompt.includes('(nothing has changed') ? 'withdrawn' : 'open')(request);
  expect(await prove({ ...here, fresh: true })).toMatchObject({ verdict: 'SHIP', findings: [{ state: 'withdrawn' }] });
  expect((await check(here)).verdict).toBe('SHIP');
});

test('review offers no tool that runs code, and prove with no sandbox calls no model', async () => {
  const { world, model, here } = await castWorld();
  world.addExecutable('bwrap', ['/bin/sh', '-c', 'echo "bwrap: No permissions to create new namespace" >&2; exit 1']);
  expect(await prove(here)).toMatchObject({ status: 'failed', errorCode: 'no-sandbox' });
  expect((await prove({ ...here, blind: true })).error).toContain('sealed');
  expect(model.calls).toEqual([]);
  await review(here);
  expect(model.calls[0].tools.map(({ name }) => name)).toEqual(['read', 'search', 'list', 'history']);
  expect(existsSync(world.path('tests'))).toBe(false);
});

test('with "prove" in the config file, and only there, a gate shows a blocker by a test and ends it by that test', async () => {
  const { world, cast, asked } = await castWorld();
  const stop = async () => {
    const input = JSON.stringify({ session_id: 's', cwd: world.project, hook_event_name: 'Stop' });
    return (await world.run(['hook', 'stop', '--host', 'claude'], { input })).stdout;
  };
  world.env.ADVERSARIAL_REVIEW_PROVE = '1';
  expect(await stop()).toContain(EMPTY_CART.title);
  expect(asked()).toEqual([`${FINDER} review`]);

  world.write({ '~/.config/adversarial-review/config.json': '{"prove": true}', 'cart.js': `${CART}// Again.\n` });
  cast.review = allRuled('open');
  await stop();
  expect((await world.run(['check'])).stdout).toContain('· reproduced ·');
  world.write({ 'cart.js': FIXED });
  cast.review = allFixed;
  await stop();
  expect((await world.run(['check'])).exitCode).toBe(0);
});
