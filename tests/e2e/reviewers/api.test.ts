import { subscribe, unsubscribe } from 'node:diagnostics_channel';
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
    const { reviewer: api, machine } = direct(world, 'api');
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
    ['rate-limit', { events: [{ error: { code: 429, message: 'Provider returned an error' } }, '[DONE]'] }],
    ['unavailable', { events: [{ choices: [{ delta: { content: 'Looks fine' } }] }] }],
    ['empty', { empty: true }],
    ['empty', { text: '<think>Looks fine' }],
  ];
  for (const [outcome, step] of faults) {
    model.script = step;
    const before = model.calls.length;
    expect(await api.call(), JSON.stringify(step)).toMatchObject({ kind: 'failure', outcome });
    // Only a rejected effort is worth another request.
    expect(model.calls.length - before, JSON.stringify(step)).toBe(/thinking/.test(step.body?.error?.message) ? 2 : 1);
  }
  await model.refuse();
  expect(await api.call()).toMatchObject({ outcome: 'unavailable' });
});

const rejecting = (field, status, body) => (request) =>
  field in request.body ? { status, body } : reviewer()(request);
const saying = (message) => ({ error: { message } });

test('an endpoint that rejects an optional field is asked again without it, and keeps the rest', async () => {
  const { api, model } = await withEndpoint(reviewer());
  const optional = ['stream_options', 'store', 'response_format', 'reasoning_effort'];
  const rejections = [
    ['store', 422, { message: { detail: [{ type: 'extra_forbidden', loc: ['body', 'store'], input: false }] } }],
    ['store', 400, [saying('Invalid JSON payload received. Unknown name "store": Cannot find field.')]],
    ['store', 500, saying('Unsupported param: store')],
    ['stream_options', 400, saying('Unrecognized request argument supplied: stream_options')],
    ['response_format', 400, saying("'json_schema' is not supported with this model.")],
    ['response_format', 400, saying('Failed to parse grammar')],
    ['reasoning_effort', 400, { code: 'invalid-argument', error: 'Model does not support parameter reasoningEffort.' }],
  ];
  for (const [field, status, body] of rejections) {
    model.requests.length = 0;
    model.script = rejecting(field, status, body);
    expect(await api.call({ schema }), JSON.stringify(body)).toMatchObject({ kind: 'answer' });
    expect(model.calls).toHaveLength(2);
    expect(optional.filter((name) => !(name in model.calls[1].body))).toEqual([field]);
    expect(model.calls[1].text.includes(JSON.stringify(schema))).toBe(field === 'response_format');
  }

  for (const field of optional) {
    model.script = rejecting(field, 400, 'Bad Request');
    expect(await api.call({ schema }), field).toMatchObject({ kind: 'answer' });
  }
  const inStream = { events: [{ error: { code: 400, message: 'response_format is unavailable now' } }] };
  model.script = (request) => (request.body.response_format ? inStream : { text: 'Fine.' });
  expect(await api.call({ schema })).toMatchObject({ text: 'Fine.' });
  const noSystem = { status: 400, body: saying('Developer instruction is not enabled for models/gemma') };
  model.script = ({ body, prompt }) => (body.messages.length > 1 ? noSystem : { text: prompt });
  expect(await api.call()).toMatchObject({ text: 'Review.\n\nHello.' });

  model.script = { status: 400, body: saying('No.') };
  expect(await api.call({ schema })).toMatchObject({ outcome: 'invalid', message: 'HTTP 400: No.' });
});

test.each([
  ['chat', { object: 'chat.completion', choices: [{ message: { content: 'Fine.' } }] }],
  ['responses', { object: 'response', output: [{ type: 'message', content: [{ text: 'Fine.' }] }] }],
])('over %s, a model that may not be streamed answers in one piece', async (protocol, whole) => {
  const refusal = { status: 400, body: saying('Your organization must be verified to stream this model.') };
  const script = ({ body }) => (body.stream || body.stream_options ? refusal : { status: 200, body: whole });
  const { api } = await withEndpoint(script, { PROTOCOL: protocol });
  expect(await api.call()).toMatchObject({ text: 'Fine.' });
});

test('an answer that ends in [DONE] needs no finish reason', async () => {
  const { api } = await withEndpoint({ events: [{ choices: [{ delta: { content: 'Fine.' } }] }, '[DONE]'] });
  expect(await api.call()).toMatchObject({ text: 'Fine.' });
});

test("an Azure URL keeps its query, names its protocol, and gets the key in Azure's header", async () => {
  const { world, model } = await withEndpoint({ text: 'Fine.' }, { KEY_VARIABLE: 'OPENAI_API_KEY' });
  const paths = ['/openai/deployments/a', '/openai/deployments/a/chat/completions', '/openai/responses'];
  for (const path of paths) {
    await direct(world, 'api', { ADVERSARIAL_REVIEW_API_BASE_URL: `${model.url}${path}?api-version=1` }).call();
  }
  expect(model.calls.map(({ url }) => url)).toEqual([1, 1, 2].map((index) => `${paths[index]}?api-version=1`));
  expect(model.calls[0].headers['api-key']).toBe(dummyKey('openai'));
});

test("the call's own proxy variables are obeyed", async () => {
  const { world, model } = await withEndpoint({ text: 'Direct.' });
  world.proxy.script = { text: 'By proxy.' };
  const callWith = (variables) => direct(world, 'api', { NO_PROXY: undefined, ...variables }).call();
  const bare = world.proxy.url.replace('http://', 'me:pw@');

  expect(await callWith({ HTTP_PROXY: undefined, http_proxy: bare })).toMatchObject({ text: 'By proxy.' });
  expect(world.proxy.calls[0]).toMatchObject({
    url: `${model.url}/v1/chat/completions`,
    headers: { 'proxy-authorization': `Basic ${btoa('me:pw')}` },
  });
  const secure = model.url.replace('http:', 'https:');
  expect(await callWith({ ADVERSARIAL_REVIEW_API_BASE_URL: secure, HTTP_PROXY: undefined })).toMatchObject({
    outcome: 'unavailable',
    fix: expect.stringContaining('HTTPS_PROXY'),
  });
  expect(world.proxy.otherRequests).toEqual([`CONNECT ${new URL(secure).host}`]);

  const unproxied = [
    { NO_PROXY: 'example.com, 127.0.0.1' },
    { no_proxy: '*' },
    { NO_PROXY: '127.0.0.0/8' },
    { HTTP_PROXY: undefined },
    { HTTP_PROXY: 'http://proxy.invalid:3128' },
  ];
  for (const variables of unproxied) expect(await callWith(variables)).toMatchObject({ text: 'Direct.' });
});

test("the HTTP client's own five-minute limits are off", async () => {
  const { api } = await withEndpoint({ text: 'Fine.' });
  const limits = [];
  const note = ({ request }) => limits.push([request.headersTimeout, request.bodyTimeout]);
  subscribe('undici:request:create', note);
  await api.call().finally(() => unsubscribe('undici:request:create', note));
  expect(limits).toEqual([[0, 0]]);
});

test('a limit ends when the headers say', async () => {
  const { api, model } = await withEndpoint(reviewer());
  const date = 'Thu, 01 Jan 2026 00:00:00 GMT';
  const waits = [
    [600, { 'retry-after': '600' }],
    [600, { 'retry-after-ms': '600000', 'retry-after': '900' }],
    [600, { date, 'retry-after': date.replace('00:00:00', '00:10:00') }],
    [600, { date, 'x-ratelimit-reset': `${Date.parse(date) + 600_000}` }],
    [
      900,
      { 'x-ratelimit-reset-requests': '1s', 'x-ratelimit-reset-tokens': '15m0s', 'x-ratelimit-remaining-tokens': '0' },
    ],
  ];
  for (const [seconds, headers] of waits) {
    model.script = { status: 429, headers };
    const before = Date.now();
    const { resetAt } = await api.call();
    expect(resetAt - seconds * 1000).toSatisfy((from) => from >= before && from <= Date.now());
  }
  model.script = { status: 429, headers: { 'retry-after': 'soon' } };
  expect((await api.call()).resetAt).toBeUndefined();
  model.script = { status: 429, headers: { 'retry-after': '6' }, body: saying('Wait, or ask for more quota.') };
  expect(await api.call()).toMatchObject({ outcome: 'rate-limit' });
});

test('a port that accepts and closes is unavailable, on the Node that users have', async () => {
  const { world, model } = await withEndpoint(reviewer());
  model.reset();
  world.commit({ 'a.js': 'one\n' });
  world.write({ 'a.js': 'two\n' });
  const { json } = await world.run(['review', '--with', 'api', '--timeout', '20s', '--json']);
  expect(new Set(json.attempts.map(({ outcome }) => outcome))).toEqual(new Set(['unavailable']));
});

test('a prompt that is too large is told as that, and is not sent again', async () => {
  const { api, model } = await withEndpoint(reviewer());
  const steps = [
    { status: 413, body: '' },
    { status: 400, body: { error: { code: 'context_length_exceeded', message: 'Too much, with the reasoning.' } } },
    { status: 429, headers: { 'retry-after': '6' }, body: saying('Request too large for this model.') },
    { events: [saying('The maximum context length is 16384 tokens.')] },
  ];
  for (const step of steps) {
    model.script = step;
    expect(await api.call({ schema }), JSON.stringify(step)).toMatchObject({ outcome: 'invalid', tooLarge: true });
  }
  expect(model.calls).toHaveLength(steps.length);
});
