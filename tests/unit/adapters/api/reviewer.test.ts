import { reviewer } from '@adv-review/adapters/api/index';
import { expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const schema = { type: 'object' };
const requestTo = (baseUrl: string, id: string, settings = {}) =>
  reviewer.invoke(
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
  expect(endingOf(reviewer, chat({ prompt_tokens: 4096 }), { prompt })).toMatchObject({
    outcome: 'unread',
    tooLarge: true,
  });
  expect(endingOf(reviewer, chat({ prompt_tokens: 10_020 }), { prompt }).text).toBe('Fine.');
  expect(endingOf(reviewer, chat(undefined), { prompt }).text).toBe('Fine.');
});

test("xAI's ticks become dollars, and its list of citations joins the annotations", () => {
  const annotations = [{ url: 'https://example.com/a', title: 'A' }];
  const response = {
    output: [{ type: 'message', content: [{ text: 'Found.', annotations }] }],
    citations: ['https://example.com/a', 'https://example.com/b', 'javascript:alert(1)'],
    usage: { cost_in_usd_ticks: 25e8 },
  };
  expect(endingOf(reviewer, [{ type: 'response.completed', response }], { search: 'web' })).toMatchObject({
    sources: [...annotations, { url: 'https://example.com/b' }],
    usage: { costUsd: 0.25 },
  });
});

test('the vendor setting speaks only for a model whose id does not tell', async () => {
  const machine = describedMachine({ settings: { models: ['ours', 'claude-opus-5'], vendor: 'mistral' } });
  expect((await reviewer.defaultModels(machine)).map(({ vendor }) => vendor)).toEqual(['mistral', 'anthropic']);
});

test('OpenAI and xAI never get a request without `store: false`, and Mistral and Gemini none with it', async () => {
  for (const host of ['api.openai.com', 'eu.api.openai.com', 'api.x.ai']) {
    let request = await requestTo(`https://${host}/v1`, 'gpt-6');
    for (; request; request = request.afterRejection(400, 'Unknown parameter: store')) {
      expect(request.body.store).toBe(false);
    }
  }
  for (const host of ['api.mistral.ai', 'generativelanguage.googleapis.com']) {
    expect((await requestTo(`https://${host}/v1`, 'a')).body).not.toHaveProperty('store');
  }
});

test('the Responses API loses `store` only when the endpoint names it', async () => {
  const first = await requestTo('https://example.com/v1/responses', 'gpt-6');
  expect(first.afterRejection(400, 'Unknown parameter: store').body).not.toHaveProperty('store');
  for (let request = first; request; request = request.afterRejection(400, 'No.'))
    expect(request.body.store).toBe(false);
});

test('reasoning in typed parts, marked deltas or items of its own is no part of the answer', () => {
  const deltas = (...list) => [...list.map((delta) => ({ choices: [{ delta }] })), '[DONE]'];
  const thought = { google: { thought: true } };
  const item = (type, content) => ({ type: 'response.output_item.done', item: { type, content } });
  const streams = [
    deltas(
      {
        content: [
          { type: 'thinking', thinking: [{ text: 'P0' }] },
          { type: 'text', text: 'Fi' },
        ],
      },
      { content: 'ne.' },
    ),
    deltas({ content: [{ type: 'reasoning', text: 'P0' }] }, { content: { type: 'text', text: 'Fine.' } }),
    deltas({ content: '<thought>P0', extra_content: thought }, { content: '</thought>Fine.' }),
    deltas({ content: 'P0', extra_content: thought }, { content: 'Fine.' }),
    deltas({ reasoning_content: 'P0' }, { content: 'P0 </th' }, { content: 'ink>\n\nFine.' }),
    [
      item('reasoning', [{ type: 'reasoning_text', text: 'P0' }]),
      item('message', [
        { type: 'reasoning_text', text: 'P0' },
        { type: 'output_text', text: 'Fine.' },
      ]),
      { type: 'response.completed', response: { output: [] } },
    ],
  ];
  for (const events of streams)
    expect(endingOf(reviewer, events, { schema }).text, JSON.stringify(events)).toBe('Fine.');
});
