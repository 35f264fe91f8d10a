import { driver } from '@adv-review/adapters/api/driver';
import { expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const schema = { type: 'object' };
const requestTo = (baseUrl: string, id: string, settings = {}) =>
  driver.invoke(
    someCall({ model: { id }, schema, effort: 'max' }),
    describedMachine({ settings: { baseUrl, ...settings } }),
  );
const chat = (usage) => [{ choices: [{ delta: { content: 'Fine.' }, finish_reason: 'stop' }] }, { choices: [], usage }];

test('xAI gets the Responses API, with an effort only for the models that take one', async () => {
  expect(await requestTo('https://api.x.ai/v1', 'grok-4.5')).toMatchObject({
    path: '/responses',
    body: { store: false, reasoning: { effort: 'high' } },
  });
  expect((await requestTo('https://api.x.ai/v1', 'grok-4-0709')).body).not.toHaveProperty('reasoning');
});

test('an unknown endpoint gets the schema in words, and an effort only when the user chose one', async () => {
  const { baseUrl, body } = await requestTo('https://example.com/v1/chat/completions', 'deepseek-v4');
  expect(baseUrl).toBe('https://example.com/v1');
  expect(Object.keys(body).sort()).toEqual(['messages', 'model', 'store', 'stream', 'stream_options']);
  expect(body.messages[0].content).toContain(JSON.stringify(schema));
  expect((await requestTo(baseUrl, 'deepseek-v4', { effort: 'max' })).body.reasoning_effort).toBe('max');
});

test('OpenRouter is told not to shorten the prompt', async () => {
  expect((await requestTo('https://openrouter.ai/api/v1', 'moonshotai/kimi-k3')).body.transforms).toEqual([]);
});

test('an answer to a prompt that the endpoint cut is unread', () => {
  const prompt = 'word '.repeat(10_000);
  expect(endingOf(driver, chat({ prompt_tokens: 4096 }), { prompt }).outcome).toBe('unread');
  expect(endingOf(driver, chat({ prompt_tokens: 10_020 }), { prompt }).text).toBe('Fine.');
  expect(endingOf(driver, chat(undefined), { prompt }).text).toBe('Fine.');
});

test("xAI's ticks become dollars, and its list of citations joins the annotations", () => {
  const annotations = [{ url: 'https://example.com/a', title: 'A' }];
  const response = {
    output: [{ type: 'message', content: [{ text: 'Found.', annotations }] }],
    citations: ['https://example.com/a', 'https://example.com/b', 'javascript:alert(1)'],
    usage: { cost_in_usd_ticks: 25e8 },
  };
  expect(endingOf(driver, [{ type: 'response.completed', response }], { search: 'web' })).toMatchObject({
    sources: [...annotations, { url: 'https://example.com/b' }],
    usage: { costUsd: 0.25 },
  });
});

test('the vendor setting speaks only for a model whose id does not tell', async () => {
  const machine = describedMachine({ settings: { models: ['ours', 'claude-opus-5'], vendor: 'mistral' } });
  expect((await driver.defaultModels(machine)).map(({ vendor }) => vendor)).toEqual(['mistral', 'anthropic']);
});
