import { reviewer as opencode } from '@adv-review/adapters/opencode/index';
import { parseConfig } from '@adv-review/adapters/opencode/setup';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const CONFIG = '/home/.config/opencode/opencode.json';
const AUTH = '/home/.local/share/opencode/auth.json';
const machineWith = (files, more = {}) =>
  describedMachine({
    files: Object.fromEntries(Object.entries(files).map(([path, value]) => [path, JSON.stringify(value)])),
    ...more,
  });
const invoke = (id, machine) => opencode.invoke(someCall({ model: { id } }), machine);
const configOf = ({ files }) => JSON.parse(files['opencode/opencode.json']);
const LISTING = `opencode/big-pickle
opencode/glm-5.3-flash-free
opencode/kimi-k3
xai/grok-4.5
xai/grok-4.7
xai/grok-4.7-fast
deepseek/deepseek-v4-pro`;

test('without a configured model or a login it has no model, whatever is free or has a key lying about', async () => {
  const machine = machineWith({}, { stdout: LISTING, env: { DEEPSEEK_API_KEY: 'a' } });
  expect(await opencode.defaultModels(machine)).toEqual([]);
  expect(await invoke((await opencode.namedModel('big-pickle', machine)).id, machine)).toMatchObject({
    outcome: 'model',
  });
});

test('logins give the best model of each vendor, and never a free one', async () => {
  const machine = machineWith({ [AUTH]: { xai: { type: 'oauth' }, opencode: { type: 'api' } } }, { stdout: LISTING });
  expect(await opencode.defaultModels(machine)).toEqual([
    { id: 'xai/grok-4.7', vendor: 'xai' },
    { id: 'opencode/kimi-k3', vendor: 'moonshot' },
  ]);
  expect(await opencode.namedModel('grok-4.5', machine)).toEqual({ id: 'xai/grok-4.5', vendor: 'xai' });
});

test('the configured model stands alone, under its real vendor, and costs no probe', async () => {
  const provider = { work: { models: { 'gpt-like': { id: 'claude-opus-5' } } } };
  const machine = machineWith({ [CONFIG]: { model: 'work/gpt-like', provider }, [AUTH]: { xai: { type: 'api' } } });
  expect(await opencode.defaultModels(machine)).toEqual([{ id: 'work/gpt-like', vendor: 'anthropic' }]);
  expect(machine.probes).toEqual([]);
});

test("configs merge in OpenCode's order, and only the called provider's settings and variables go along", async () => {
  const options = (values) => ({ provider: { zai: { options: values } } });
  const env = { ZHIPU_API_KEY: 'own', OPENAI_API_KEY: 'OTHER', AWS_PROFILE: 'OTHER', OPENCODE_CONFIG: '/named.json' };
  const files = {
    [CONFIG]: {
      disabled_providers: ['groq'],
      provider: { ...options({ a: 1, b: 1, c: 1 }).provider, openai: { name: 'OTHER' } },
    },
    '/named.json': options({ b: 2, c: 2 }),
    '/home/.opencode/opencode.jsonc': options({ c: 3 }),
    '/home/.cache/opencode/models.json': { zai: { env: ['ZHIPU_API_KEY'] } },
  };
  const invocation = await invoke('zai/glm-5', machineWith(files, { env }));
  expect(configOf(invocation)).toMatchObject({ disabled_providers: ['groq'], ...options({ a: 1, b: 2, c: 3 }) });
  expect(invocation.env.ZHIPU_API_KEY).toBe('own');
  expect(JSON.stringify(invocation)).not.toContain('OTHER');
});

test('a config that cannot be read stops the call, since it may name a gateway', async () => {
  const machine = describedMachine({ files: { [CONFIG]: '{ "provider": ' } });
  const [{ id }] = await opencode.defaultModels(machine);
  expect(await invoke(id, machine)).toMatchObject({
    outcome: 'unsafe',
    message: expect.stringContaining('opencode.json'),
  });
});

test('a config with a relative path, which the repository could supply, stops the call', async () => {
  const machine = machineWith(
    { 'opencode.json': { model: 'theirs/x' } },
    { env: { OPENCODE_CONFIG: 'opencode.json' } },
  );
  expect(await invoke('xai/grok-4.7', machine)).toMatchObject({ outcome: 'unsafe' });
});

test('a login is used before a key, unless the user chose the key', async () => {
  const files = { [AUTH]: { openai: { type: 'oauth' }, xai: { type: 'oauth' } } };
  const env = { OPENAI_API_KEY: 'a' };
  const onLogin = await invoke('openai/gpt-5.5', machineWith(files, { env }));
  const onKey = await invoke('openai/gpt-5.5', machineWith(files, { env, settings: { billing: 'key' } }));
  expect([onLogin.env.OPENAI_API_KEY, onLogin.env.OPENCODE_AUTH_CONTENT]).toEqual([undefined, undefined]);
  expect(onKey.env).toMatchObject({ OPENAI_API_KEY: 'a', OPENCODE_AUTH_CONTENT: '{}' });
});

test.each([
  ['[]', ':memory:'],
  ['[{"1":1}]', undefined],
  ['', undefined],
])("when the user's database answers %j about an organisation, the database is %s", async (stdout, database) => {
  const machine = machineWith({ '/home/.local/share/opencode/opencode.db': '' }, { stdout });
  expect((await invoke('xai/grok-4.7', machine)).env.OPENCODE_DB).toBe(database);
});

test('comments and trailing commas are dropped, and strings that resemble them are kept', () => {
  const pieces = fc.array(fc.constantFrom('//', '/*', '*/', ',', '}', ']', '"', '\\', '\n', ' ', '$1', 'a'));
  const property = fc.property(pieces, (parts) => {
    const value = parts.join('');
    const source = `// "\n{ "provider": { "a": { "name": /* " */ ${JSON.stringify(value)}, // }\n }, }, }`;
    expect(parseConfig(source, '/', {})).toEqual({ provider: { a: { name: value } } });
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

const START = [{ type: 'guarded' }, { type: 'step_start' }];
const said = (text) => ({ type: 'text', part: { text } });
const finish = (reason) => ({ type: 'step_finish', part: { reason } });
const error = (name, data) => ({ type: 'error', error: { name, data } });
const toolUse = (status) => ({ type: 'tool_use', part: { tool: 'bash', state: { status } } });

test.each([
  ['empty', [...START, finish('stop')]],
  ['empty', [...START, said('No finish follows.')]],
  ['invalid', [...START, said('Half'), finish('length')]],
  ['unavailable', [...START, said('Half'), finish('unknown'), ...START, said('the rest.'), finish('stop')]],
  ['refused', [...START, finish('content-filter')]],
  ['invalid', [1, 2, 3].flatMap(() => [...START, toolUse('error'), finish('tool-calls')])],
  ['unsafe', [...START, toolUse('completed')]],
  ['unsafe', [{ type: 'step_start' }, said('Fine.'), finish('stop')]],
  ['quota', [error('APIError', { message: 'Insufficient Balance', statusCode: 402 })]],
  ['auth', [error('APIError', { message: 'This account may not do that', statusCode: 403 })]],
  ['invalid', [error('ContextOverflowError', { message: 'Too much.' })]],
])('a turn without a whole answer ends as %s (%#)', (outcome, events) => {
  expect(endingOf(opencode, events)).toMatchObject({ kind: 'failure', outcome });
});

test('a retry is trouble with its reset time, and only the reply that follows it counts', () => {
  const reader = opencode.reader(someCall());
  const next = Date.now() + 3_600_000;
  const events = [...START, said('Half'), { type: 'retry', message: 'Usage limit reached.', next }];
  const signals = [...events, { type: 'progress', thinking: false }, ...START, said('Whole.'), finish('stop')];
  expect(signals.flatMap((event) => reader.event(event) ?? [])).toMatchObject([
    { kind: 'ready' },
    { kind: 'trouble', failure: { outcome: 'quota', resetAt: next } },
    { kind: 'activity', working: true },
    { kind: 'answer', text: 'Whole.' },
  ]);
});
