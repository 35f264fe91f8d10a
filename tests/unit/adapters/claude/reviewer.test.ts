import { reviewer } from '@adv-review/adapters/claude/index';
import { describe, expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const model = { id: null, vendor: 'anthropic' };
const GATEWAY = { ANTHROPIC_BASE_URL: 'https://gateway.example', ANTHROPIC_API_KEY: 'gateway' };
const LOGIN = { '/home/.claude/.credentials.json': '{"claudeAiOauth": {}}' };

async function providerVariables(description, call = {}) {
  const { env } = await reviewer.invoke(someCall({ model, ...call }), describedMachine(description));
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^CLAUDE_CODE_(DISABLE_|NO_|TMPDIR)/.test(name)));
}

describe('the provider', () => {
  test.each([
    { ...GATEWAY, ANTHROPIC_MODEL: 'kimi-k3' },
    { ...GATEWAY, ANTHROPIC_DEFAULT_SONNET_MODEL: 'glm-5' },
    { ...GATEWAY, ANTHROPIC_MODEL: 'haiku', ANTHROPIC_DEFAULT_HAIKU_MODEL: 'glm-5' },
    { ...GATEWAY, ANTHROPIC_BASE_URL: 'https://api.deepseek.com/anthropic' },
  ])("another vendor's routing is left out: %j", async (env) => {
    expect(await providerVariables({ env })).toEqual({});
    expect(await reviewer.defaultModels(describedMachine({ env }))).toEqual([model]);
  });

  test("that routing stays when the user names that vendor's model", async () => {
    const env = { ...GATEWAY, ANTHROPIC_MODEL: 'kimi-k3' };
    const named = await reviewer.namedModel('kimi-k3', describedMachine({ env }));
    expect(named.vendor).toBe('moonshot');
    expect(await providerVariables({ env }, { model: named })).toEqual(env);
  });

  test("a gateway that serves Claude stays, less another vendor's model for small jobs", async () => {
    expect(await providerVariables({ env: { ...GATEWAY, ANTHROPIC_DEFAULT_HAIKU_MODEL: 'qwen3' } })).toEqual(GATEWAY);
  });

  test("a gateway's own key is used before the login, whose token it was never sent", async () => {
    expect(await providerVariables({ env: GATEWAY, files: LOGIN })).toEqual(GATEWAY);
  });

  test("only the variables of the cloud in use are passed on, and none of the host's", async () => {
    const bedrock = { CLAUDE_CODE_USE_BEDROCK: '1', AWS_PROFILE: 'ours' };
    const others = { GOOGLE_CLOUD_PROJECT: 'a', CLAUDECODE: '1', CLAUDE_CODE_MESSAGING_TOKEN: 'a', GITHUB_TOKEN: 'a' };
    expect(await providerVariables({ env: { ...bedrock, ...others } })).toEqual(bedrock);
    expect(await providerVariables({ env: { AWS_PROFILE: 'ours' } })).toEqual({});
  });

  test("a login in a Mac's keychain comes before a key", () => {
    const description = { env: { ANTHROPIC_API_KEY: 'key' }, files: { '/home/.claude.json': '{"oauthAccount": {}}' } };
    expect(reviewer.billing(model, { ...describedMachine(description), platform: 'darwin' }).text).toContain('plan');
    expect(reviewer.billing(model, describedMachine(description)).text).toContain('key');
  });
});

test('an effort that the model lacks is lowered, and a common one needs no probe', async () => {
  const models = [{ value: 'default', supportedEffortLevels: ['low', 'medium', 'high', 'max'] }];
  const machine = describedMachine({ stdout: JSON.stringify({ response: { response: { models } } }) });
  expect((await reviewer.invoke(someCall({ model, effort: 'off' }), machine)).args).toContain('--effort=low');
  expect(machine.probes).toEqual([]);
  expect((await reviewer.invoke(someCall({ model, effort: 'xhigh' }), machine)).args).toContain('--effort=high');
});

describe('events', () => {
  const result = (more = {}) => ({ type: 'result', subtype: 'success', is_error: false, result: 'Ship.', ...more });

  test.each([
    [{ type: 'assistant', message: { content: [{ type: 'text', text: 'Ship.' }] } }, 'empty'],
    [result({ is_error: undefined }), 'empty'],
    [result({ terminal_reason: 'aborted_streaming' }), 'crashed'],
    [result({ stop_reason: 'refusal' }), 'refused'],
    [result({ is_error: true, result: undefined, subtype: 'error_max_structured_output_retries' }), 'invalid'],
  ])('%j is no answer', (event, outcome) => {
    expect(endingOf(reviewer, [event])).toMatchObject({ outcome });
  });

  test('cached tokens count as input', () => {
    const usage = { input_tokens: 1, cache_creation_input_tokens: 10, cache_read_input_tokens: 100, output_tokens: 5 };
    expect(endingOf(reviewer, [result({ usage, total_cost_usd: 0.5 })]).usage).toEqual({
      inputTokens: 111,
      cachedTokens: 100,
      outputTokens: 5,
      costUsd: 0.5,
    });
  });

  test('the results of a search are its sources', () => {
    const link = { url: 'https://example.com/', title: 'Example' };
    const found = { type: 'user', tool_use_result: { results: ['A remark.', { content: [link] }] } };
    expect(endingOf(reviewer, [found, result()], { search: 'web' }).sources).toEqual([link]);
  });
});

test('every flag that a version refuses is named', async () => {
  const probe = async (args) => {
    const unknown = args.find((arg) => /^--(restricted|effort)/.test(arg));
    return { exitCode: 1, stdout: '', stderr: unknown ? `error: unknown option '${unknown}'` : '' };
  };
  expect(await reviewer.rejectedFlags({ ...describedMachine(), probe })).toEqual(['--restricted', '--effort']);
});
