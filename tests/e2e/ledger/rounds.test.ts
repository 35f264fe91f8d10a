import { expect, test } from 'vitest';
import { reviewer, reviewOf } from '../../support/index.ts';
import { allFixed, allRuled, CART, EMPTY_CART, held, quickWorld, until } from '../quick-world.ts';

const review = async (world, ...flags) => (await world.run(['review', '--json', ...flags])).json;
const validate = async (world, { id }, findings) =>
  (await world.run(['cross-validate', id, '--json', '--findings', JSON.stringify(findings)])).json;
const states = ({ findings }) => findings.map(({ state }) => state);
const HOSTS = [{ severity: 'P0', title: 'Prices are floats, so cents drift' }];

test('a stored answer neither closes what a later round reopened, nor reopens what one withdrew', async () => {
  const { world, answerWith } = await quickWorld(reviewer([EMPTY_CART]));
  await review(world);
  answerWith(allRuled('withdrawn'));
  await review(world, '--followup', 'Callers never pass an empty cart.');
  expect(await review(world)).toMatchObject({ cached: true, verdict: 'SHIP' });

  answerWith(reviewer([EMPTY_CART]));
  await review(world, '--fresh');
  world.write({ 'cart.js': `${CART}// edited\n` });
  answerWith(allFixed);
  expect(states(await review(world))).toEqual(['fixed']);
  answerWith(reviewer([EMPTY_CART]));
  await review(world, '--with', 'api:glm-5');
  expect(await review(world)).toMatchObject({ cached: true, verdict: 'REVIEW_NEEDED' });
});

test('a forced outage exits 2 on reviewed work too, and leaves it reviewed', async () => {
  const { world, model } = await quickWorld();
  await review(world);
  const forced = await world.run(['review', '--json'], { env: { ADVERSARIAL_REVIEW_FORCE_DEGRADED: '1' } });
  expect([forced.exitCode, forced.json.verdict]).toEqual([2, null]);
  expect(await review(world)).toMatchObject({ cached: true, verdict: 'SHIP' });
  expect(model.calls).toHaveLength(1);
});

test('going back to an earlier version of a document brings its findings back', async () => {
  const { world, answerWith } = await quickWorld(reviewer([{ title: 'The rows are dropped first' }]));
  const version = (text) => {
    world.write({ '~/plan.diff': `--- a/a.sql\n+++ b/a.sql\n@@ -0,0 +1 @@\n+${text}\n` });
    return review(world, world.path('~/plan.diff'));
  };
  await version('drop');
  answerWith(allFixed);
  expect([states(await version('copy')), states(await version('drop'))]).toEqual([['fixed'], ['open']]);
});

test('a follow-up does not build on a self-review, and a newcomer to a panel gets the whole target', async () => {
  const { world, model } = await quickWorld(reviewer(), {
    env: { ADVERSARIAL_REVIEW_API_MODEL: 'kimi-k3,glm-5,gpt-6' },
  });
  await review(world, '--author', 'glm');
  expect(await review(world, '--author', 'kimi', '--followup', 'Mine now.')).toMatchObject({
    independent: true,
    round: { mode: 'full' },
  });
  await review(world, '--author', 'kimi', '--followup', 'Again.', '--panel', '2');
  expect(model.calls.map((call) => `${call.model} ${call.prompt.includes('function total')}`).sort()).toEqual([
    'glm-5 true',
    'glm-5 true',
    'gpt-6 true',
    'kimi-k3 true',
  ]);
});

test("the host's findings reach the ledger after an outage, and agree with nobody when repeated", async () => {
  const { world, answerWith } = await quickWorld({ status: 401 });
  await validate(world, await review(world, '--blind'), HOSTS);
  expect(await review(world)).toMatchObject({ status: 'degraded', findings: [{ severity: 'P0', state: 'open' }] });
  answerWith(reviewer());
  const again = await validate(world, await review(world, '--blind'), HOSTS);
  expect(again).toMatchObject({ verdict: 'DO_NOT_MERGE', findings: [{ origin: 'host-only' }] });
});

test('a blind run that is filed late does not undo the rounds after it', async () => {
  const { world, answerWith } = await quickWorld(reviewer([EMPTY_CART]));
  await review(world);
  answerWith(allFixed);
  const blind = await review(world, '--blind', '--fresh');
  answerWith(reviewer([EMPTY_CART]));
  await review(world, '--fresh');
  await validate(world, blind, HOSTS);
  answerWith(reviewer());
  expect(states(await review(world, '--followup', 'Look again.'))).toEqual(['open', 'open']);
});

test('a dismissal holds for the same lines in every thread of the repository', async () => {
  const { world, model } = await quickWorld(reviewer([EMPTY_CART]));
  await world.run(['dismiss', (await review(world)).findings[0].id, '--reason', 'Never empty.']);
  world.commit();
  expect(await review(world, '--commit', 'HEAD')).toMatchObject({
    verdict: 'SHIP',
    findings: [{ reason: 'Never empty.' }],
  });
  await review(world, '--commit', 'HEAD', '--fresh');
  expect(model.calls[1].prompt).toContain('Never empty.');
});

test('what was committed between rounds is still seen: a credential stays open, and a fix is shown', async () => {
  const { world, model, answerWith } = await quickWorld(reviewer([EMPTY_CART]));
  world.git('checkout', '-b', 'work');
  world.write({ 'aws.js': `export const id = '${['AKIA', 'Q3EGRI7ZB4XK2M6W'].join('')}';\n` });
  await review(world);
  world.commit({ 'cart.js': CART.replace('price)', 'price, 0)') });
  world.write({ 'note.js': 'export const note = 1;\n' });
  answerWith((request) =>
    request.prompt.includes('price, 0)') ? allFixed(request) : { answer: reviewOf(request.prompt) },
  );
  expect((await review(world)).findings.map(({ origin, state }) => `${origin} ${state}`)).toEqual([
    'local open',
    'external-only fixed',
  ]);
  expect(model.calls[1].text).not.toContain('AKIA');

  world.write({ 'aws.js': 'export const id = process.env.ID;\n' });
  expect((await review(world)).verdict).toBe('SHIP');
});

test('after a background review was refused, result does not pass on an earlier verdict', async () => {
  const { world } = await quickWorld();
  await review(world);
  await review(world, '--background', '--base', 'nowhere');
  expect((await world.run(['result'])).exitCode).toBe(1);
  await review(world);
  await review(world, '--background', '--panel', 'two');
  expect((await world.run(['result'])).exitCode).toBe(1);
  expect((await world.run(['review', '--json', '--efort', 'x'])).json).toMatchObject({
    status: 'failed',
    verdict: null,
  });
});

test('rounds that end at the same moment lose no finding', async () => {
  const rounds = 10;
  let calls = 0;
  const { release, script } = held((request) => {
    const file = `part${calls++}.js`;
    return reviewer([{ title: `Fault in ${file}`, file, line: 1, quote: `export const name = '${file}';` }])(request);
  });
  const { world, model, answerWith } = await quickWorld(script);
  const files = Array.from({ length: rounds }, (_, index) => `part${index}.js`);
  world.write(Object.fromEntries(files.map((file) => [file, `export const name = '${file}';\n`])));
  const all = Promise.all(files.map(() => review(world, '--fresh')));
  await until(() => model.calls.length === rounds);
  release();
  await all;
  answerWith(reviewer());
  expect((await review(world, '--fresh')).findings.map(({ file }) => file).sort()).toEqual(files.sort());
});
