import { crossValidate, dismiss, review } from '@adv-review/core/library';
import { runPath } from '@adv-review/core/store/runs';
import { remove } from '@adv-review/core/system/files';
import { expect, test } from 'vitest';
import { allFixed, allRuled, CART, EMPTY_CART, held, quickWorld, until } from '../../../e2e/quick-world.ts';
import { receiptsIn, reviewer, reviewOf } from '../../../support/index.ts';

const FLOATS = { severity: 'P0', title: 'Prices are floats, so cents drift' };
const PANEL = { with: 'api:kimi-k3,api:glm-5', panel: 2 };
const states = ({ findings }) => findings.map(({ state }) => state);

async function setUp(script) {
  const quick = await quickWorld(script);
  const here = { env: quick.world.env, cwd: quick.world.path('.') };
  const round = (script, options = {}) => {
    quick.answerWith(script);
    return review({ ...options, ...here });
  };
  const file = ({ id }, findings) => crossValidate({ id, findings, ...here });
  return { ...quick, here, round, file };
}

test('an answer that was told not to repeat a finding is not reused where that finding is not open', async () => {
  const { world, round } = await setUp();
  await round(reviewer([EMPTY_CART]));
  await round(reviewer(), { fresh: true });
  expect((await round(reviewer([EMPTY_CART]), { uncommitted: true })).verdict).toBe('REVIEW_NEEDED');
  world.git('checkout', '-b', 'other');
  expect((await round(reviewer([EMPTY_CART]))).verdict).toBe('REVIEW_NEEDED');
});

test("a stored answer does not reopen a withdrawn finding beside another member's new one", async () => {
  const { round } = await setUp();
  await round(reviewer([EMPTY_CART]));
  await round(allRuled('withdrawn'), { followup: 'Callers never pass an empty cart.' });
  expect((await round(reviewer(), PANEL)).verdict).toBe('SHIP');
});

test("a late filing reopens what was fixed before its run, and outlasts a second look at the next run's report", async () => {
  const { round, file } = await setUp();
  await round(reviewer([EMPTY_CART]));
  await round(allRuled('withdrawn'), { fresh: true });
  const blind = await round(reviewer(), { fresh: true, blind: true });
  const next = await round(reviewer(), { fresh: true });
  await file(blind, [{ ...EMPTY_CART, severity: 'P1' }, FLOATS]);
  expect((await file(next, [])).verdict).toBe('DO_NOT_MERGE');
  expect(states(await round(reviewer(), { followup: 'Done?' }))).toEqual(['open', 'open']);
});

test('a round reports what an overlapping one found, and the two give one bug one id', async () => {
  const { model, round } = await setUp();
  const slow = held(reviewer([{ ...EMPTY_CART, title: 'total() throws when the cart is empty' }]));
  const first = round(slow.script);
  await until(() => model.calls.length > 0);
  const second = await round(reviewer([EMPTY_CART, FLOATS]));
  slow.release();
  const ids = ({ findings }) => findings.map(({ id }) => id).sort();
  expect(await first).toMatchObject({ verdict: 'DO_NOT_MERGE' });
  expect([ids(await first), ids(await round(reviewer()))]).toEqual([ids(second), ids(second)]);
});

test('a credential that was found during an outage stays open once it is committed', async () => {
  const { world, round } = await setUp();
  world.git('checkout', '-b', 'work');
  world.write({ 'aws.js': `export const id = '${['AKIA', 'Q3EGRI7ZB4XK2M6W'].join('')}';\n` });
  await round({ status: 401 });
  world.commit();
  world.write({ 'note.js': 'export const note = 1;\n' });
  expect((await round(reviewer())).findings).toMatchObject([{ origin: 'local', state: 'open' }]);
});

test('a new conversation sees the code of an open finding, also once the last run is gone', async () => {
  const { model, here, round } = await setUp();
  await round(reviewer([EMPTY_CART]));
  const { id } = await round(reviewer(), { followup: 'It is intended.' });
  expect(model.calls[1].prompt).toContain(EMPTY_CART.quote);
  remove(runPath(here.env, id));
  expect(states(await round(reviewer(), { followup: 'Again.' }))).toEqual(['open']);
  expect(model.calls[2].prompt).toContain(EMPTY_CART.quote);
});

test('a member that skims can raise a finding, but not close one', async () => {
  const { round } = await setUp();
  await round(reviewer([EMPTY_CART]));
  const skims = ({ prompt }) => {
    const { prior } = allFixed({ prompt }).answer;
    return { answer: reviewOf(prompt, [FLOATS], { prior, receipts: receiptsIn(prompt).slice(1) }) };
  };
  const result = await round((call) => (call.model === 'glm-5' ? skims : reviewer())(call), { ...PANEL, fresh: true });
  expect(states(result).sort()).toEqual(['new', 'open']);
  expect(result.panel.map(({ status }) => status)).toEqual(['reviewed', 'partial']);
});

test.for(['open', 'dismissed'])('a finding stays %s under its id however a reviewer repeats it', async (state) => {
  const { world, here, round } = await setUp();
  const [{ id }] = (await round(reviewer([EMPTY_CART]))).findings;
  if (state === 'dismissed') await dismiss({ id, reason: 'Never empty.', ...here });
  const retellings = [
    { title: 'reduce without an initial value', problem: 'total throws a TypeError when items is empty.' },
    { title: 'Empty cart crashes total()', quote: '' },
    { title: 'TypeError for an empty array', quote: 'items.reduce((sum, item) => sum + item.price)' },
    { title: 'No seed for reduce in total', quote: 'export function total(items) {', line: 1 },
  ];
  for (const [index, retelling] of retellings.entries()) {
    const shift = 30 * (index + 1);
    world.write({ 'cart.js': '// note\n'.repeat(shift) + CART });
    const claim = { ...EMPTY_CART, ...retelling, line: shift + (retelling.line ?? 2) };
    expect((await round(reviewer([claim]))).findings, claim.title).toMatchObject([{ id, state }]);
  }
});

test("a plan's finding goes from open to fixed, and comes back under its id", async () => {
  const { world, round } = await setUp();
  const drop = { title: 'The table is dropped with no backup', quote: 'Drop the users table.' };
  const version = async (text, script, options) => {
    world.write({ 'plan.md': `# Plan\n\n${text}\n` });
    const { verdict, findings } = await round(script, { file: 'plan.md', ...options });
    return [verdict, ...findings.map(({ id, state }) => `${id} ${state}`)];
  };
  const [id] = (await version(drop.quote, reviewer([drop])))[1].split(' ');
  expect(await version(`Tell people.\n${drop.quote}`, reviewer())).toEqual(['REVIEW_NEEDED', `${id} open`]);
  expect(await version('Copy it.', allFixed, { followup: 'Fixed.' })).toEqual(['PROCEED', `${id} fixed`]);
  expect(await version('Copy it twice.', reviewer())).toEqual(['PROCEED']);
  expect(await version(`Hurry.\n${drop.quote}`, reviewer([drop]))).toEqual(['REVIEW_NEEDED', `${id} open`]);
});
