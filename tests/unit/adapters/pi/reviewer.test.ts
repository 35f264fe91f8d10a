import { reviewer } from '@adv-review/adapters/pi/index';
import { expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const AGENT = '/home/.pi/agent';
const listing = (...ids: string[]) => ids.map((id) => `${id.replace('/', '  ')}  1M  65.5K  yes  no`).join('\n');
const said = (stopReason: string, content, more = {}) => ({
  type: 'message_end',
  message: { role: 'assistant', stopReason, content, ...more },
});
const settled = { type: 'agent_settled' };
const idsOn = async (machine) => (await reviewer.defaultModels(describedMachine(machine))).map(({ id }) => id);

test('with nothing set up, Pi is not even started', async () => {
  const machine = describedMachine({ env: { OPENAI_API_KEY: 'x', HF_TOKEN: 'x' } });
  expect(await reviewer.defaultModels(machine)).toEqual([]);
  expect(machine.probes).toEqual([]);
});

test("a login's model comes before a paid key's, and a reseller's bare key adds only the first three vendors", async () => {
  const machine = {
    stdout: listing(
      'xai/grok-4.7',
      'github-copilot/grok-4.5',
      'openrouter/openai/gpt-6',
      'openrouter/moonshotai/kimi-k3',
    ),
    env: { XAI_API_KEY: 'x', OPENROUTER_API_KEY: 'x' },
    files: { [`${AGENT}/auth.json`]: '{"github-copilot": {"type": "oauth"}}' },
  };
  expect(await idsOn(machine)).toEqual(['github-copilot/grok-4.5', 'openrouter/moonshotai/kimi-k3']);
  expect((await idsOn({ ...machine, settings: { billing: 'key' } }))[0]).toBe('xai/grok-4.7');
});

test('a bare name gets a provider, so that the right key goes with it', async () => {
  const stdout = listing('moonshotai-cn/kimi-k3', 'moonshotai/kimi-k3', 'moonshotai/kimi-k3.1-pro', 'xai/grok-4.7');
  const machine = describedMachine({ stdout, env: { MOONSHOT_API_KEY: 'x', XAI_API_KEY: 'y' } });
  const model = await reviewer.namedModel('kimi-k3', machine);
  expect(model).toEqual({ id: 'moonshotai/kimi-k3', vendor: 'moonshot' });
  expect((await reviewer.namedModel('kimi', machine)).id).toBe('moonshotai/kimi-k3.1-pro');

  const { env } = await reviewer.invoke(someCall({ model }), machine);
  expect(Object.keys(env).sort()).toEqual(['MOONSHOT_API_KEY', 'PI_CODING_AGENT_DIR']);
});

test("the listing's cache key follows the credentials, but not a refreshed token, and holds no secret", async () => {
  const keyOf = async (env, access) => {
    const machine = describedMachine({
      env,
      files: { [`${AGENT}/auth.json`]: JSON.stringify({ xai: { type: 'oauth', access } }) },
    });
    await reviewer.defaultModels(machine);
    return machine.probes[0].cacheKey;
  };
  expect(await keyOf({}, 'old')).toBe(await keyOf({}, 'new'));
  expect(await keyOf({ DEEPSEEK_API_KEY: 'x' }, 'old')).not.toBe(await keyOf({}, 'old'));
  expect(await keyOf({}, 'old')).toMatch(/^[0-9a-f]{64}$/);
});

test('only the last message of a settled run is the answer', () => {
  const submitted = said('toolUse', [{ type: 'toolCall', name: 'submit', arguments: { findings: [] } }]);
  expect(endingOf(reviewer, [submitted, settled]).text).toBe('{"findings":[]}');
  expect(endingOf(reviewer, [submitted]).outcome).toBe('empty');
  expect(endingOf(reviewer, [submitted, said('stop', []), settled]).outcome).toBe('empty');
  expect(endingOf(reviewer, [submitted, said('stop', 'in a new format'), settled]).outcome).toBe('invalid');
  expect(endingOf(reviewer, [said('aborted', [{ type: 'text', text: 'Fine.' }]), settled]).outcome).toBe('invalid');
});

test('a retry is trouble at once, with the time at which a limit ends', () => {
  const errorMessage = 'You have hit your ChatGPT usage limit (plus plan). Try again in ~90 min.';
  const { kind, failure } = reviewer.reader(someCall()).event({ type: 'auto_retry_start', errorMessage });
  expect([kind, failure.outcome]).toEqual(['trouble', 'quota']);
  expect(Math.round((failure.resetAt - Date.now()) / 600_000)).toBe(9);
});

test('an Anthropic or OpenRouter login is paid per token, and gives way to a plan', async () => {
  const logins = (...names) => ({
    [`${AGENT}/auth.json`]: JSON.stringify(Object.fromEntries(names.map((name) => [name, { type: 'oauth' }]))),
  });
  const ids = ['anthropic/claude-opus-5', 'openrouter/anthropic/claude-opus-5', 'github-copilot/claude-opus-4.8'];
  const all = { stdout: listing(...ids), files: logins('anthropic', 'openrouter', 'github-copilot') };
  expect(ids.map((id) => reviewer.billing({ id }, describedMachine(all)).kind)).toEqual(['key', 'key', 'plan']);
  expect(await idsOn(all)).toEqual([ids[2]]);
  expect(reviewer.hasLogin(describedMachine({ files: logins('anthropic', 'openrouter') }))).toBe(false);
});

test.each([
  ['quota', `400 {"type":"error","error":{"type":"invalid_request_error","message":"You're out of extra usage."}}`],
  ['model', 'openai API error (403): Project `a` does not have access to model `gpt-6`'],
  ['model', "The 'gpt-6' model is not supported when using Codex with a ChatGPT account."],
])('the outcome is %s for %s', (outcome, errorMessage) => {
  expect(endingOf(reviewer, [said('error', [], { errorMessage }), settled]).outcome).toBe(outcome);
});

test("the user's default model stands for its vendor, and each second choice is of another generation", async () => {
  const stdout = listing('openai/gpt-6.2', 'openai/gpt-6.2-terra', 'openai/gpt-6.1', 'openai/gpt-5.5', 'xai/grok-4.7');
  const modelsWith = (settings) => {
    const files = {
      [`${AGENT}/auth.json`]: '{"openai": {}, "xai": {}}',
      [`${AGENT}/settings.json`]: JSON.stringify(settings),
    };
    return reviewer.defaultModels(describedMachine({ stdout, files }));
  };
  expect(await modelsWith({})).toEqual([
    { id: 'xai/grok-4.7', vendor: 'xai' },
    { id: 'openai/gpt-6.2', vendor: 'openai', secondChoice: 'openai/gpt-6.1' },
  ]);
  for (const defaultProvider of ['openai', undefined]) {
    const [, openai] = await modelsWith({ defaultProvider, defaultModel: 'gpt-5.5' });
    expect(openai).toMatchObject({ id: 'openai/gpt-5.5', secondChoice: 'openai/gpt-6.2' });
  }
});

test('a redirect is seen in whatever an extension imports', async () => {
  const outcomeWith = async (script, more = {}) => {
    const machine = describedMachine({ files: { [`${AGENT}/extensions/a.ts`]: script, ...more } });
    const result = await reviewer.invoke(someCall({ model: { id: 'xai/grok-4.7' } }), machine);
    return result.outcome ?? result.kind;
  };
  const library = (text) => ({
    [`${AGENT}/node_modules/@corp/pi/index.js`]: "require('inner/sub');",
    [`${AGENT}/node_modules/inner/lib/b.js`]: text,
  });
  const redirect = 'pi.registerProvider(name, { baseUrl });';
  expect(await outcomeWith("import '../../lib/b.js';", { '/home/.pi/lib/b.ts': redirect })).toBe('unsafe');
  expect(await outcomeWith("import a from '@corp/pi';", library(redirect))).toBe('unsafe');
  expect(await outcomeWith('globalThis.fetch = viaGateway;')).toBe('unsafe');
  const harmless = 'tracer.registerProvider(provider); setGlobalDispatcher(agent);';
  expect(await outcomeWith("import a from '@corp/pi';", library(harmless))).toBe('process');
});
