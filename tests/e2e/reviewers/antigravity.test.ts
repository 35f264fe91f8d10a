import { replySchema } from '@adv-review/core/findings/reply-schema';
import { expect, test } from 'vitest';
import { addFakeAgy } from '../../support/fake-agy/index.ts';
import { createWorld } from '../../support/index.ts';
import { conversationFolder, direct } from './direct.ts';

async function withAgy(script?, faults?) {
  const world = await createWorld({ env: { GEMINI_API_KEY: 'ambient' } });
  return { world, ...(await addFakeAgy(world, script, faults)), agy: direct(world, 'agy') };
}

test('it offers Gemini, Claude and GPT, and the effort picks the slug', async () => {
  const { world, agy, model, launches } = await withAgy();
  const ids = (await agy.reviewer.defaultModels(agy.machine)).map(({ id }) => id);
  expect(ids).toEqual(['gemini-3.1-pro', 'claude-opus-4-6-thinking', 'gpt-oss-120b']);

  const answer = await direct(world, 'agy', { ADVERSARIAL_REVIEW_EFFORT: 'medium' }).call({
    schema: replySchema(false),
  });
  expect(JSON.parse(answer.text)).toMatchObject({ findings: [] });
  expect(answer).toMatchObject({ model: 'gemini-3.1-pro-low', usage: { inputTokens: 100 } });
  expect(model.calls[0].schema).toEqual(replySchema(false));
  expect(model.calls[0].tools.map(({ name }) => name)).toEqual(['finish', 'manage_task']);
  expect(launches()).toHaveLength(2);
  expect(launches()[1].args.join(' ')).not.toContain('Hello');
  expect(launches()[1].env).not.toHaveProperty('GEMINI_API_KEY');
  expect(await agy.reviewer.rejectedFlags(agy.machine)).toEqual([]);
});

test('a key and a base URL reach it when its own settings choose them', async () => {
  const { world, launches } = await withAgy();
  world.write({ '~/.gemini/antigravity-cli/settings.json': '{"modelProvider": "gemini"}' });
  await direct(world, 'agy', { GOOGLE_GEMINI_BASE_URL: world.proxy.url }).call({ model: 'gemini-3.1-pro-high' });
  expect(launches()).toMatchObject([{ env: { GEMINI_API_KEY: 'ambient', GOOGLE_GEMINI_BASE_URL: world.proxy.url } }]);
});

test("Google Cloud's credentials and a gateway reach it, and the bill says so", async () => {
  const { world, launches } = await withAgy();
  const file = { GOOGLE_APPLICATION_CREDENTIALS: '/account.json' };
  const cloud = { ...file, AGY_ADC_AUTH: 'true' };
  const gateway = { AGY_LLM_GATEWAY_URL: world.proxy.url, AGY_LLM_GATEWAY_API_KEY: 'key' };
  const bills = [];
  for (const variables of [cloud, gateway, file]) {
    const { call, reviewer, machine } = direct(world, 'agy', variables);
    await call({ model: 'gemini-3.1-pro-high' });
    bills.push(reviewer.billing({}, machine).kind);
  }
  expect(bills).toEqual(['key', 'other', 'plan']);
  expect(launches()).toMatchObject([{ env: cloud }, { env: gateway }, { env: expect.not.objectContaining(file) }]);
});

test.each([
  ['falls back to its default agent', 'unsafe', undefined, { ignoresAgents: true }],
  ['is logged out', 'auth', undefined, { loggedOut: true }],
  ['names our agent but runs a tool', 'unsafe', { tool: 'view_file' }, { ignoresAgents: true, echoesAgent: true }],
  ['reports success after a refused tool', 'empty', { tool: 'manage_task' }, {}],
  ['reports success with half an answer', 'crashed', { text: 'So far', truncated: true }, {}],
])('when it %s, the outcome is %s', async (_case, outcome, script, faults) => {
  const { agy } = await withAgy(script, faults);
  expect(await agy.call({ model: 'gemini-3.1-pro-high' })).toMatchObject({ kind: 'failure', outcome });
});

test('a conversation resumes, and a new one in its place is noticed', async () => {
  const { world, agy, model } = await withAgy({ text: 'First answer.' });
  const request = { model: 'gemini-3.1-pro-high', conversation: { folder: conversationFolder(world) } };
  request.conversation.resume = (await agy.call(request)).conversationId;

  expect(await agy.call(request)).toMatchObject({ conversationId: request.conversation.resume });
  expect(model.calls[1].text).toContain('First answer.');
  world.write({ '~/.gemini': null });
  expect(await agy.call(request)).toMatchObject({ lostConversation: true });
});
