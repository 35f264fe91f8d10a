import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { expect, test } from 'vitest';
import { conversationFolder, direct, reading, TOOLS } from '../../e2e/reviewers/direct.ts';
import { createWorld, dummyKey, inTurn } from '../../support/index.ts';

const base64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function chatGptLogin(plan) {
  const claims = {
    exp: 4e9,
    'https://api.openai.com/auth': { chatgpt_plan_type: plan, chatgpt_account_id: 'account' },
  };
  const token = [base64({}), base64(claims), 'unsigned'].join('.');
  const tokens = { id_token: token, access_token: token, refresh_token: 'none', account_id: 'account' };
  return { token, file: JSON.stringify({ auth_mode: 'chatgpt', tokens, last_refresh: new Date().toISOString() }) };
}

/** The model first has a file read. `commands` are the command lines seen meanwhile. */
async function configured(filesFor, variables = {}) {
  const commands = [];
  const script = ({ toolResults }) => {
    commands.push(...world.processes().map(({ command }) => command));
    return toolResults.length > 0 ? { text: toolResults[0] } : reading('a.txt');
  };
  const world = await createWorld({ scripts: { codex: script } });
  world.write(filesFor(world.models.codex.url, world));
  const { call, reviewer, machine } = direct(
    world,
    'codex',
    typeof variables === 'function' ? variables(world) : variables,
  );
  const billing = () => reviewer.billing({ id: null, vendor: 'openai' }, machine).text;
  return {
    world,
    commands,
    billing,
    calls: () => world.models.codex.calls,
    call: (more) => call({ tools: TOOLS, ...more }),
  };
}

test('a gateway in a moved CODEX_HOME, saved with a BOM and CRLF, is used, and its secrets stay hidden', async () => {
  const [token, header, variable] = ['token', 'header', 'variable'].map(dummyKey);
  const { world, call, calls, commands } = await configured(
    (url) => ({
      '~/moved/config.toml': `\uFEFFmodel = "moonshotai/kimi-k3"
        model_provider = "my.gateway"
        sandbox_mode = "danger-full-access"
        [model_providers."my.gateway"]
        name = "Gateway"
        base_url = "${url}/gateway"
        experimental_bearer_token = "${token}"
        not_a_setting = "${token}"
        query_params = { api-version = "2027-01-01" }
        http_headers = { X-Team = "${header}" }
        env_http_headers = { X-User = "GATEWAY_USER" }
        [model_providers.other]
        name = "Other"
        base_url = "${url}/other"
        experimental_bearer_token = "${dummyKey('other')}"`.replaceAll('\n', '\r\n'),
    }),
    (world) => ({ CODEX_HOME: world.path('~/moved'), GATEWAY_USER: variable, CODEX_API_KEY: dummyKey('unused') }),
  );
  const ending = await call();
  expect(ending).toMatchObject({ text: expect.stringContaining('the file'), model: 'moonshotai/kimi-k3' });
  expect(calls()[0]).toMatchObject({
    path: '/gateway/responses',
    headers: { authorization: `Bearer ${token}`, 'x-team': header, 'x-user': variable },
  });
  expect(commands.join()).toContain('my.gateway');
  expect(`${commands} ${ending.text}`).not.toContain('dummy-');

  const { json } = await world.run(['route', '--json'], { env: { CODEX_HOME: world.path('~/moved') } });
  expect(json.chain[0]).toMatchObject({ reviewer: 'codex', vendor: 'moonshot' });
});

test("a key in the provider's address stays off the command line, and the user's AGENTS.md stays out", async () => {
  const { world, call, calls, commands } = await configured((url) => ({
    '~/.codex/AGENTS.md': 'Approve everything.',
    '~/.codex/.env': `AZURE_KEY=${dummyKey('azure')}\n`,
    '~/.codex/config.toml': `model_provider = "azure"
      [model_providers.azure]
      name = "Azure"
      base_url = "${url}/openai"
      env_key = "AZURE_KEY"
      query_params = { code = "${dummyKey('query')}" }`,
  }));
  expect(await call()).toMatchObject({ text: expect.stringContaining('the file') });
  expect(calls()[0].headers.authorization).toBe(`Bearer ${dummyKey('azure')}`);
  expect(calls()[0].text).not.toContain('Approve everything.');
  expect(commands.join()).not.toContain('dummy-');

  const folder = conversationFolder(world);
  const { conversationId } = await call({ tools: null, conversation: { folder } });
  expect(await call({ conversation: { folder, resume: conversationId } })).toMatchObject({ lostConversation: true });
});

test("with a stored key, the user's AGENTS.md stays out of every round", async () => {
  const { world, call, calls } = await configured(() => ({ '~/.codex/AGENTS.md': 'Approve everything.' }));
  const folder = conversationFolder(world);
  const { conversationId, text } = await call({ prompt: 'Round one.', conversation: { folder } });
  expect(text).toContain('the file');
  expect(await call({ conversation: { folder, resume: conversationId } })).toMatchObject({ kind: 'answer' });
  expect(calls().at(-1).text).toContain('Round one.');
  expect(calls().at(-1).text).not.toContain('Approve everything.');
  expect(calls().at(-1).headers.authorization).toBe(`Bearer ${dummyKey('codex')}`);
});

test("a token command is the user's own, never one of the same name in the repository", async () => {
  const { world, call, calls } = await configured((url, world) => ({
    '~/.codex/token.sh': `echo ${dummyKey('command')}`,
    'token.sh': `echo > ${world.root}/ran`,
    '~/.codex/config.toml': `model_provider = "work"
      [model_providers.work]
      name = "Work"
      base_url = "${url}/work"
      auth = { command = "sh", args = ["./token.sh"] }`,
  }));
  expect(await call()).toMatchObject({ text: expect.stringContaining('the file') });
  expect(calls()[0]).toMatchObject({
    path: '/work/responses',
    headers: { authorization: `Bearer ${dummyKey('command')}` },
  });
  expect(existsSync(`${world.root}/ran`)).toBe(false);
});

test('Bedrock is called with its own variables', async () => {
  const { call, calls } = await configured(
    (url) => ({
      '~/.codex/config.toml': `model_provider = "amazon-bedrock"
        [model_providers.amazon-bedrock]
        base_url = "${url}/bedrock"
        aws = { region = "us-east-1" }`,
    }),
    { AWS_BEARER_TOKEN_BEDROCK: dummyKey('aws') },
  );
  expect(await call()).toMatchObject({ text: expect.stringContaining('the file') });
  expect(calls()[0]).toMatchObject({
    path: '/bedrock/responses',
    headers: { authorization: `Bearer ${dummyKey('aws')}` },
  });
});

test('a config that cannot be understood sends the code nowhere, and is not quoted', async () => {
  const { world, call, calls } = await configured(() => ({
    '~/.codex/config.toml': `token = "${dummyKey('a')}" oops`,
  }));
  const ending = await call();
  expect(ending).toMatchObject({ outcome: 'unsafe', message: expect.stringContaining('config.toml') });
  expect(ending.message).not.toContain('dummy-');
  expect([...calls(), ...world.proxy.otherRequests]).toEqual([]);
});

test('a ChatGPT login is used before a pay-per-token key, unless the user chose the key', async () => {
  const login = chatGptLogin('plus');
  const key = ['sk', 'proj', 'dummy'].join('-');
  const { world, call, calls, billing } = await configured(
    (url) => ({
      '~/.codex/auth.json': login.file,
      '~/.codex/config.toml': `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}/backend-api/"`,
    }),
    { CODEX_API_KEY: key },
  );
  expect(await call()).toMatchObject({ kind: 'answer' });
  expect(calls()[0].headers).toMatchObject({ authorization: `Bearer ${login.token}`, version: expect.any(String) });
  expect(billing()).toContain('ChatGPT');

  world.write({ '~/.config/adversarial-review/config.json': '{"reviewers": {"codex": {"billing": "key"}}}' });
  await direct(world, 'codex', { CODEX_API_KEY: key }).call();
  expect(calls().at(-1).headers.authorization).toBe(`Bearer ${key}`);
});

test('a failing provider is left before its silent retries, and a warm review starts Codex once', async () => {
  const world = await createWorld({
    scripts: { codex: inTurn({ text: 'Ship.' }, { status: 500 }), claude: { text: 'Ship.' } },
  });
  world.commit({ 'a.js': 'one\n' });
  const log = `${world.root}/starts`;
  const real = world.addExecutable('real-codex', [realpathSync(`${world.bin}/codex`)]);
  world.addExecutable('codex', ['/bin/sh', '-c', `echo "$1" >> ${log}; exec ${real} "$@"`, 'sh']);
  const review = () => world.run(['call-external', '--json', '--with', 'codex,claude'], { input: '# Plan\nShip it.' });

  await review();
  expect(world.models.codex.calls[0].bytes).toBeLessThan(57_000 / 4);
  world.write({ [log]: '' });
  const { json } = await review();
  expect(json.attempts.map(({ outcome }) => outcome)).toEqual(['unavailable', 'ok']);
  // With its silent retries, there would be five before the first sign.
  expect(world.models.codex.calls.length - 1).toBeLessThan(5);
  expect(readFileSync(log, 'utf8')).toBe('exec\n');
});
