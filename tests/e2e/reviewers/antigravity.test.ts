import { replySchema } from '@adv-review/core/findings/reply-schema';
import { expect, test } from 'vitest';
import { addFakeAgy } from '../../support/fake-agy/index.ts';
import { createWorld } from '../../support/index.ts';
import { direct, sessionFolder } from './direct.ts';

async function withAgy(script?, faults?) {
  const world = await createWorld({ env: { GEMINI_API_KEY: 'ambient' } });
  return { world, ...(await addFakeAgy(world, script, faults)), agy: direct(world, 'agy') };
}

test('it offers Gemini, Claude and GPT, and the effort picks the slug', async () => {
  const { world, agy, model, launches } = await withAgy();
  const ids = (await agy.driver.defaultModels(agy.machine)).map(({ id }) => id);
  expect(ids).toEqual(['gemini-3.1-pro', 'claude-opus-4-6-thinking', 'gpt-oss-120b']);

  const answer = await direct(world, 'agy', { ADVERSARIAL_REVIEW_EFFORT: 'medium' }).call({
    schema: replySchema(false),
  });
  expect(JSON.parse(answer.text)).toMatchObject({ findings: [] });
  expect(answer).toMatchObject({ model: 'gemini-3.1-pro-low', usage: { inputTokens: 100 } });
  expect(model.calls[0].schema).toEqual(replySchema(false));
  expect(launches()).toHaveLength(2);
  expect(launches()[1].args.join(' ')).not.toContain('Hello');
  expect(launches()[1].env).not.toHaveProperty('GEMINI_API_KEY');
  expect(await agy.driver.rejectedFlags(agy.machine)).toEqual([]);
});

test('a key and a base URL reach it when its own settings choose them', async () => {
  const { world, launches } = await withAgy();
  world.write({ '~/.gemini/antigravity-cli/settings.json': '{"modelProvider": "gemini"}' });
  await direct(world, 'agy', { GOOGLE_GEMINI_BASE_URL: world.proxy.url }).call({ model: 'gemini-3.1-pro-high' });
  expect(launches()).toMatchObject([{ env: { GEMINI_API_KEY: 'ambient', GOOGLE_GEMINI_BASE_URL: world.proxy.url } }]);
});

test.each([
  ['falls back to its default agent', 'unsafe', undefined, { ignoresAgents: true }],
  ['is logged out', 'auth', undefined, { loggedOut: true }],
  ['reports success after a refused tool', 'empty', { tool: 'run_command', input: {} }, {}],
  ['reports success with half an answer', 'crashed', { text: 'So far', truncated: true }, {}],
])('when it %s, the outcome is %s', async (_case, outcome, script, faults) => {
  const { agy } = await withAgy(script, faults);
  expect(await agy.call({ model: 'gemini-3.1-pro-high' })).toMatchObject({ kind: 'failure', outcome });
});

test('a conversation resumes, and a new one in its place is noticed', async () => {
  const { world, agy, model } = await withAgy({ text: 'First answer.' });
  const request = { model: 'gemini-3.1-pro-high', session: { folder: sessionFolder(world) } };
  request.session.resume = (await agy.call(request)).session;

  expect(await agy.call(request)).toMatchObject({ session: request.session.resume });
  expect(model.calls[1].text).toContain('First answer.');
  world.write({ '~/.gemini': null });
  expect(await agy.call(request)).toMatchObject({ lostSession: true });
});
