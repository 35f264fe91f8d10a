import { reviewer } from '@adv-review/adapters/xai/index';
import { expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const start = { type: 'available_commands', tools: [] };
const said = (data: string) => [{ type: 'text', data }, { type: 'usage' }];
const end = (more = {}) => ({ type: 'end', stopReason: 'end_turn', ...more });
const envOf = async (machine) =>
  (await reviewer.invoke(someCall({ model: { id: null } }), describedMachine(machine))).env;

test('only the last message of a completed turn is the answer', () => {
  const progress = [start, ...said('Looking.'), { type: 'tool_call' }];
  expect(endingOf(reviewer, [...progress, ...said('Found it.'), end()])).toMatchObject({ text: 'Found it.' });
  expect(endingOf(reviewer, [...progress, end()]).outcome).toBe('empty');
  expect(endingOf(reviewer, [start, ...said('Fine.')]).outcome).toBe('empty');
  expect(endingOf(reviewer, [start, ...said('Fine.'), end({ stopReason: 'cancelled' })]).outcome).toBe('invalid');
  expect(endingOf(reviewer, [start, ...said('No.'), end({ stopReason: 'refusal' })]).outcome).toBe('refused');
  expect(endingOf(reviewer, [...said('Fine.'), end()]).outcome).toBe('unsafe');
});

test('a search keeps the text around it, its sources and the cost', () => {
  const found = { type: 'tool_call_update', rawOutput: { action: { sources: [{ url: 'https://example.com/' }] } } };
  const spent = { usage: { input_tokens: 10, cache_read_input_tokens: 5, output_tokens: 2 }, total_cost_usd: 0.5 };
  const events = [start, { type: 'text', data: 'One.' }, { type: 'tool_call' }, found, ...said('Two.'), end(spent)];
  expect(endingOf(reviewer, events, { search: 'web' })).toMatchObject({
    text: 'One.\n\nTwo.',
    sources: [{ url: 'https://example.com/' }],
    usage: { inputTokens: 15, cachedTokens: 5, outputTokens: 2, costUsd: 0.5 },
  });
});

test("xAI's 403 for a policy refusal is no login fault, and its words are unwrapped", () => {
  const words = 'API error (status 403 Forbidden): Content violates usage guidelines.';
  const message = `Internal error: ${JSON.stringify({ message: words, http_status: 403 })}`;
  expect(endingOf(reviewer, [{ type: 'error', message }])).toMatchObject({ outcome: 'refused', message: words });
});

test('beside a login the key is withheld, so that an expired login cannot fall back to it', async () => {
  const env = { XAI_API_KEY: 'paid', OPENAI_API_KEY: 'other', GROK_AGENT: '1' };
  const files = { '/home/.grok/auth.json': '{"issuer": {}}' };
  expect(Object.keys(await envOf({ env })).filter((name) => name in env)).toEqual(['XAI_API_KEY']);
  expect(await envOf({ env, files })).not.toHaveProperty('XAI_API_KEY');
  expect(await envOf({ env: { ...env, GROK_MODELS_BASE_URL: 'gateway' }, files })).toHaveProperty('XAI_API_KEY');
});

test('a home with hooks is replaced, unless it holds a policy or the launcher would unpack Grok again', async () => {
  const files = { '/home/.grok/hooks/a.json': '{}', '/home/.grok/bin/grok': '' };
  const native = { files, executable: '/npm/bin/grok-native' };
  expect((await envOf(native)).GROK_HOME).toBe('/scratch');
  expect((await envOf({ files, executable: '/npm/bin/grok' })).GROK_HOME).toBeUndefined();
  expect(
    (await envOf({ ...native, files: { ...files, '/home/.grok/requirements.toml': '' } })).GROK_HOME,
  ).toBeUndefined();
});

test('every flag that Grok rejects is named, though it reports one at a time', async () => {
  const gone = ['--verbatim', '--deny'];
  const probe = async (args) => {
    const flag = gone.find((name) => args.some((arg) => arg.startsWith(name)));
    return { exitCode: flag ? 2 : 0, stdout: '', stderr: flag ? `error: unexpected argument '${flag}' found` : '' };
  };
  expect(await reviewer.rejectedFlags({ probe })).toEqual(gone);
});
