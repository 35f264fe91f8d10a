import { replySchema } from '@adv-review/core/findings/reply-schema';
import { expect, test } from 'vitest';
import { createWorld, dummyKey, reviewer, startScriptedModel } from '../../support/index.ts';
import { direct } from './direct.ts';

const schema = replySchema(false);
const SPENT = 'Your team has either used all available credits or reached its monthly spending limit.';

async function withEndpoint(script, settings = {}) {
  const model = await startScriptedModel(script);
  const all = { BASE_URL: `${model.url}/v1/`, MODEL: 'grok-4.7', ...settings };
  const variables = Object.entries(all).map(([name, value]) => [`ADVERSARIAL_REVIEW_API_${name}`, value]);
  const keys = { XAI_API_KEY: dummyKey('xai'), OPENAI_API_KEY: dummyKey('openai') };
  const world = await createWorld({ env: { ...keys, ...Object.fromEntries(variables) } });
  Object.assign(world.models, { api: model });
  return { world, model, api: direct(world, 'api') };
}

test('a local server gets a chat completion with the schema, and no key or effort that it did not ask for', async () => {
  const { api, model } = await withEndpoint(reviewer(), { MODEL: 'llama3.3:70b' });
  expect(await api.call({ schema })).toMatchObject({
    model: 'llama3.3:70b',
    usage: { inputTokens: 100, outputTokens: 20 },
  });
  const [{ path, headers, body }] = model.calls;
  expect(path).toBe('/v1/chat/completions');
  expect(body).toMatchObject({ store: false, response_format: { json_schema: { schema } } });
  expect(body).not.toHaveProperty('reasoning_effort');
  expect(headers).not.toHaveProperty('authorization');
});

test("a search is a Responses request in xAI's terms, and its citations become sources", async () => {
  const annotations = [{ type: 'url_citation', url: 'https://x.com/a/status/1', title: '1' }];
  const { api, model } = await withEndpoint({ text: '{}', annotations }, { KEY_VARIABLE: 'XAI_API_KEY' });

  expect((await api.call({ search: 'both', schema })).sources).toEqual([{ url: 'https://x.com/a/status/1' }]);
  expect(model.calls[0]).toMatchObject({
    path: '/v1/responses',
    headers: { authorization: `Bearer ${dummyKey('xai')}` },
  });
  expect(model.calls[0].body).toEqual({
    model: 'grok-4.7',
    input: [
      { role: 'system', content: 'Review.' },
      { role: 'user', content: 'Hello.' },
    ],
    reasoning: { effort: 'high' },
    text: { format: { type: 'json_schema', name: 'answer', strict: true, schema } },
    tools: [{ type: 'web_search' }, { type: 'x_search' }],
    include: ['no_inline_citations'],
    stream: true,
    store: false,
  });
});

test('a key variable that is unset, or is a key, fails before any request and repeats no key', async () => {
  for (const name of ['UNSET_KEY', dummyKey('pasted')]) {
    const { world, model } = await withEndpoint(reviewer());
    const { driver: api, machine } = direct(world, 'api');
    const call = { model: { id: 'grok-4.7' } };
    const failure = await api.invoke(call, { ...machine, settings: { ...machine.settings, keyVariable: name } });
    expect(failure.outcome).toBe('auth');
    expect(JSON.stringify(failure)).not.toContain(dummyKey('pasted'));
    expect(model.requests).toEqual([]);
  }
});

test.each(['chat', 'responses'])('over %s, each fault gets its outcome', async (protocol) => {
  const { api, model } = await withEndpoint(reviewer(), { PROTOCOL: protocol });
  const faults = [
    ['auth', { status: 400, body: { code: 'invalid-argument', error: 'Incorrect API key provided: xa***ey.' } }],
    ['quota', { status: 403, body: { code: 'permission-denied', error: SPENT } }],
    ['quota', { status: 429, body: { code: 'resource-exhausted', error: SPENT } }],
    ['quota', { status: 429, body: { error: { code: 'insufficient_quota', message: 'Check your plan.' } } }],
    ['rate-limit', { status: 429 }],
    ['model', { status: 404 }],
    ['model', { status: 400, body: { error: { message: '"llama3" does not support thinking' } } }],
    ['unavailable', { status: 502, body: '<html>Bad Gateway</html>' }],
    ['unavailable', { text: 'Looks fine', cut: true }],
    ['invalid', { text: 'Looks fine', truncated: true }],
    ['refused', { refusal: 'I cannot help with that.' }],
    ['empty', { empty: true }],
    ['empty', { text: '<think>Looks fine' }],
  ];
  for (const [outcome, step] of faults) {
    model.script = step;
    expect(await api.call(), JSON.stringify(step)).toMatchObject({ kind: 'failure', outcome });
  }
  expect(model.calls).toHaveLength(faults.length);
  await model.refuse();
  expect(await api.call()).toMatchObject({ outcome: 'unavailable' });
});
