import { expect, test } from 'vitest';
import { inTurn, reviewer } from '../support/index.ts';
import { CART, EMPTY_CART, numberedFiles, quickWorld } from './quick-world.ts';

const review = async (world, ...flags) => (await world.run(['review', '--json', ...flags])).json;
const TWO_MODELS = { env: { ADVERSARIAL_REVIEW_API_MODEL: 'kimi-k3,glm-5' } };

test('a refusal that returns every receipt is no pass, and is not stored as one', async () => {
  const { world, model } = await quickWorld(reviewer([], { summary: "I'm sorry, but I can't assist with that." }));
  for (const calls of [1, 2]) {
    const { status, attempts } = await review(world);
    expect([status, attempts[0].outcome]).toEqual(['degraded', 'refused']);
    expect(model.calls).toHaveLength(calls);
  }
  expect(model.calls[0].schema.required).toContain('completed');
});

test('a reviewer that gives up is followed by the next, and a blocker that it had shown is kept', async () => {
  const gaveUp = reviewer([EMPTY_CART, { title: 'I ran out of time' }], { completed: false });
  const { world } = await quickWorld(inTurn(gaveUp, reviewer()), TWO_MODELS);
  expect(await review(world)).toMatchObject({
    verdict: 'REVIEW_NEEDED',
    attempts: [{ outcome: 'unread' }, { outcome: 'ok' }],
    findings: [{ title: EMPTY_CART.title }],
  });
});

test('call-external takes the model’s word that it did no review, in any language', async () => {
  const { world, model } = await quickWorld({ text: `**NOT_REVIEWED** ${'Das Material fehlt. '.repeat(40)}` });
  expect((await world.run(['call-external'], { input: CART })).exitCode).toBe(2);
  expect(model.calls[0].prompt).toContain('NOT_REVIEWED');
});

test('the only reviewer is asked again after one empty reply, but not for ever', async () => {
  const { world, model, answerWith } = await quickWorld(inTurn({ empty: true }, reviewer()));
  expect((await review(world)).verdict).toBe('SHIP');
  answerWith({ empty: true });
  expect([(await review(world, '--fresh')).status, model.calls.length]).toEqual(['degraded', 4]);
});

test.for([
  [400, "This model's maximum context length is 16384 tokens. However, you requested 31000 tokens."],
  [429, 'Request too large for model on tokens per min (TPM): Limit 12000, Requested 31000.'],
])('a part that is refused with %i for its size is split, and every line arrives once', async ([status, message]) => {
  const accepted = [];
  const { world } = await quickWorld((request) => {
    if (request.prompt.length > 45_000) return { status, body: { error: { message } } };
    accepted.push(request.prompt);
    return reviewer(request.prompt.includes('function total') ? [EMPTY_CART] : [])(request);
  });
  world.write(numberedFiles(2, 800));
  expect(await review(world)).toMatchObject({ status: 'reviewed', findings: [{ evidence: 'verified' }] });
  const lines = accepted.join('').match(/value_\d+_\d+/g);
  expect([lines.length, new Set(lines).size]).toEqual([1600, 1600]);
  expect((await review(world, '--fresh', '--max-calls', '2')).verdict).not.toBe('SHIP');
});

test('a provider that takes one call at a time, and says when to come back, reviews every part', async () => {
  const refusedAt = new Map();
  let busy = false;
  const { world, model } = await quickWorld(async (request) => {
    if (busy) {
      refusedAt.set(request.prompt, request.at);
      return { status: 429, headers: { 'retry-after': '1' } };
    }
    busy = true;
    await new Promise((done) => setTimeout(done, 150));
    busy = false;
    return reviewer()(request);
  });
  world.write(numberedFiles(6, 1700));
  expect((await review(world)).verdict).toBe('SHIP');
  const pauses = [...refusedAt].map(([prompt, at]) => model.calls.findLast((call) => call.prompt === prompt).at - at);
  expect(Math.min(...pauses)).toBeGreaterThan(900);
  expect(model.calls.length).toBeLessThan(6 * 2 + 2);
});

test('a standing list of reviewers drops the author’s vendor, unless it names nobody else', async () => {
  const { world, model } = await quickWorld();
  const answeredWith = async (list, ...flags) => {
    world.write({ '~/.config/adversarial-review/config.json': JSON.stringify({ with: list }) });
    const { independent, status } = await review(world, '--host', 'claude', '--fresh', ...flags);
    return [status === 'reviewed' && model.calls.at(-1).model, independent];
  };
  expect(await answeredWith(['api:claude-opus-5', 'api:gpt-6'])).toEqual(['gpt-6', true]);
  expect(await answeredWith(['api:claude-opus-5', 'codex'])).toEqual([false, null]);
  expect(await answeredWith(['api:claude-opus-5'])).toEqual(['claude-opus-5', false]);
  expect(await answeredWith(['codex'], '--with', 'api:claude-opus-5,api:gpt-6')).toEqual(['claude-opus-5', false]);
});

test('under a host that does not name its model, independence is unknown until the author is named', async () => {
  const { world } = await quickWorld(reviewer(), { env: { ADVERSARIAL_REVIEW_API_MODEL: 'gemini-4,kimi-k3' } });
  expect(await review(world, '--host', 'antigravity')).toMatchObject({
    independent: null,
    attempts: [{ vendor: 'moonshot' }],
  });
  expect((await review(world, '--host', 'antigravity', '--author', 'gemini-4', '--fresh')).independent).toBe(true);
});

test('a blocker about a missing step, with nothing to quote, ranks by its severity', async () => {
  const { world } = await quickWorld(reviewer([{ ...EMPTY_CART, severity: 'P2' }, { title: 'No migration' }]));
  expect((await review(world)).findings.map(({ severity }) => severity)).toEqual(['P1', 'P2']);
});
