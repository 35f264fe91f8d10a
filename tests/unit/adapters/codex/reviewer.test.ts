import { createRequire } from 'node:module';
import { assignments } from '@adv-review/adapters/codex/config';
import { failureOf } from '@adv-review/adapters/codex/events';
import { reviewer } from '@adv-review/adapters/codex/index';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describedMachine, endingOf, someCall } from '../described-machine.ts';

const fromAdapters = createRequire(new URL('../../../../adapters/package.json', import.meta.url));
const { parse } = fromAdapters('smol-toml');

const CONFIG = '/home/.codex/config.toml';
const AUTH = '/home/.codex/auth.json';
const model = { id: null, vendor: 'openai' };
const repository = { tools: [], server: { command: 'node', args: [] } };

function loginFile(plan) {
  const claims = JSON.stringify({ 'https://api.openai.com/auth': { chatgpt_plan_type: plan } });
  return JSON.stringify({ tokens: { id_token: `a.${Buffer.from(claims).toString('base64url')}.c` } });
}

async function invoked(description, call = {}) {
  const machine = { ...describedMachine({ stdout: 'codex-cli 1.2.3', ...description }), ...description.machine };
  const invocation = await reviewer.invoke(someCall({ model, ...call }), machine);
  const lines = invocation.args?.filter((_, index) => invocation.args[index - 1] === '-c') ?? [];
  const { RUST_LOG: _, CODEX_EXEC_SERVER_URL: __, ...env } = invocation.env ?? {};
  return { ...invocation, env, config: parse(lines.join('\n')) };
}

describe('the provider', () => {
  test.each([
    ['a workspace, which can push settings', { files: { [AUTH]: loginFile('enterprise') } }],
    ['a login in the keyring', { files: { [CONFIG]: 'cli_auth_credentials_store = "keyring"' } }],
    ["an administrator's settings", { files: { '/etc/codex/managed_config.toml': '' } }],
    ['a base URL in the environment', { env: { OPENAI_BASE_URL: 'https://gateway.example' } }],
  ])('stays the built-in one with %s', async (_, description) => {
    expect((await invoked(description)).config.model_provider).toBeUndefined();
  });

  test('keeps the login method and the credential store', async () => {
    const files = { [CONFIG]: 'forced_login_method = "chatgpt"\ncli_auth_credentials_store = "auto"' };
    const { config, env } = await invoked({ files, env: { CODEX_API_KEY: 'key' }, settings: { billing: 'key' } });
    expect(config).toMatchObject({ forced_login_method: 'chatgpt', cli_auth_credentials_store: 'auto' });
    expect(env).toEqual({});
  });

  test("a gateway's own key is used before the login, whose token it was never sent", async () => {
    const files = { [CONFIG]: 'openai_base_url = "https://gateway.example"', [AUTH]: loginFile('plus') };
    expect((await invoked({ files, env: { CODEX_API_KEY: 'gateway' } })).env).toEqual({ CODEX_API_KEY: 'gateway' });
  });

  test.each([
    ['a table', { [CONFIG]: 'profile = "work"\n[profiles.work]\nmodel_provider = "gcp"' }],
    ['a file', { [CONFIG]: 'profile = "work"', '/home/.codex/work.config.toml': 'model_provider = "gcp"' }],
    ['the system config', { '/etc/codex/config.toml': 'model_provider = "gcp"' }],
  ])('can come from %s, and gets only its own variables', async (_, files) => {
    const env = { GOOGLE_CLOUD_PROJECT: 'ours', AWS_PROFILE: 'other', CODEX_API_KEY: 'other', CODEX_THREAD_ID: 'host' };
    const invocation = await invoked({ files, env });
    expect(invocation.config.model_provider).toBe('gcp');
    expect(invocation.env).toEqual({ GOOGLE_CLOUD_PROJECT: 'ours' });
  });

  test.each([undefined, 'profile = "gone"', 'model_provider = 3'])(
    'is not guessed when the config is %s',
    async (text) => {
      expect(await invoked({ files: { [CONFIG]: text } })).toMatchObject({ outcome: 'unsafe' });
    },
  );

  test('any setting reaches Codex as it was', () => {
    const text = fc.string({ unit: fc.oneof(fc.string({ unit: 'binary-ascii' }), fc.string({ unit: 'grapheme' })) });
    const key = text.filter((each) => each !== '__proto__');
    const property = fc.property(
      fc.dictionary(key, fc.oneof(text, fc.boolean(), fc.nat(), fc.array(text))),
      (value) => {
        expect(parse(assignments({ value }).join('\n'))).toEqual({ value });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('its own tools', () => {
  test('without a catalogue from which to take them out, it is not given ours', async () => {
    expect(await invoked({}, { repository })).toMatchObject({ outcome: 'no-tools' });
    expect(await invoked({})).toMatchObject({ kind: 'process' });
  });

  test("a call to an administrator's server is unsafe", () => {
    const calling = (server) => [{ type: 'item.started', item: { type: 'mcp_tool_call', server, tool: 'read' } }];
    expect(endingOf(reviewer, calling('files'), { model, repository }).outcome).toBe('unsafe');
    expect(endingOf(reviewer, calling('repo'), { model, repository }).outcome).toBe('empty');
  });
});

describe('models', () => {
  const cacheOf = (age, client_version = '1.2.3') =>
    JSON.stringify({
      fetched_at: new Date(Date.now() - age).toISOString(),
      client_version,
      models: [
        { slug: 'gpt-hidden', visibility: 'hide', priority: 0 },
        { slug: 'gpt-second', visibility: 'list', priority: 2 },
        { slug: 'gpt-first', visibility: 'list', priority: 1 },
      ],
    });

  test.each([
    ['recent', cacheOf(1000), 'gpt-first'],
    ['old', cacheOf(2 * 86_400_000), null],
    ["another version's", cacheOf(1000, '1.0.0'), null],
  ])("the default follows the account's catalogue only while that is good: %s", async (_, cache, id) => {
    const files = { [AUTH]: loginFile('plus'), '/home/.codex/models_cache.json': cache };
    expect(await reviewer.defaultModels(describedMachine({ files, stdout: 'codex-cli 1.2.3' }))).toMatchObject([
      { id },
    ]);
  });

  test.each([
    ['https://ours.openai.azure.com/openai', 'openai'],
    ['https://gateway.example/v1', 'unknown'],
  ])('a deployment of any name at %s is of the vendor %s', async (url, vendor) => {
    const config = `model = "prod"\nmodel_provider = "p"\nmodel_providers.p = { name = "P", base_url = "${url}" }`;
    expect(await reviewer.defaultModels(describedMachine({ files: { [CONFIG]: config } }))).toMatchObject([{ vendor }]);
  });
});

describe('events', () => {
  const item = (fields, type = 'item.completed') => ({ type, item: fields });
  const message = (text, more = {}) => item({ type: 'agent_message', text, ...more });
  const command = { id: 'item_0', type: 'command_execution', command: 'sleep 9' };
  const COMPLETED = { type: 'turn.completed' };
  const read = (events, call = {}) => endingOf(reviewer, events, { model, ...call });

  test.each([
    ['commentary', [message('Ship.', { phase: 'commentary' }), COMPLETED], 'empty'],
    [
      'a message of a broken stream',
      [message('Ship.'), { type: 'error', message: 'Reconnecting... 1/5 (x)' }, COMPLETED],
      'empty',
    ],
    ['a message of a turn that never ended', [message('Ship.')], 'empty'],
  ])('%s is no answer', (_, events, outcome) => {
    expect(read(events)).toMatchObject({ outcome });
  });

  test('a command that ends after the answer leaves it standing, and quotes come back as they were', () => {
    const events = [item(command, 'item.started'), message('echo $\u2060HOME'), item(command), COMPLETED];
    expect(read(events)).toMatchObject({ text: 'echo $HOME' });
  });

  test('a rerouted call names the model that answered', () => {
    const rerouted = item({ type: 'error', message: 'model rerouted: gpt-a -> gpt-b (HighRiskCyberActivity)' });
    expect(read([rerouted, message('Ship.'), COMPLETED])).toMatchObject({ model: 'gpt-b' });
  });

  test('another thread than the one to resume is a lost conversation', () => {
    const conversation = { folder: '/conversation', resume: '00000000-0000-4000-8000-000000000000' };
    expect(read([{ type: 'thread.started', thread_id: 'new' }], { conversation })).toMatchObject({
      lostConversation: true,
    });
  });

  test.each([
    ['8:54 PM', new Date(2027, 0, 2, 20, 55)],
    ['Jan 5th, 2027 12:05 AM', new Date(2027, 0, 5, 0, 6)],
  ])('a limit that lifts at %s is waited out', (time, date) => {
    const found = failureOf(`You’ve hit your usage limit. Upgrade or try again at ${time}.`, new Date(2027, 0, 2, 8));
    expect(found).toMatchObject({ outcome: 'quota', resetAt: date.getTime() });
  });
});

test('every flag, feature and setting that a version refuses is named', async () => {
  const faults = [
    ['--ignore-rules', "error: unexpected argument '--ignore-rules' found"],
    ['goals', 'Error: Unknown feature flag: goals'],
    ['agents.enabled=false', 'Error: unknown configuration field `agents` for -c/--config.'],
  ];
  const probe = async (args) => ({
    exitCode: 1,
    stdout: '',
    stderr: faults.find(([arg]) => args.includes(arg))?.[1] ?? '',
  });
  expect(await reviewer.rejectedFlags({ ...describedMachine(), probe })).toEqual(['--ignore-rules', 'goals', 'agents']);
});
