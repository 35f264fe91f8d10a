import { readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, dummyKey } from '../../support/index.ts';
import { direct } from './direct.ts';

const LOGIN = JSON.stringify({
  claudeAiOauth: { accessToken: dummyKey('login'), refreshToken: 'none', expiresAt: 4e12, scopes: ['user:inference'] },
});
const NO_VARIABLES = { ANTHROPIC_BASE_URL: undefined, ANTHROPIC_API_KEY: undefined };

async function worldWith(script = { text: 'Done.' }) {
  const world = await createWorld({ scripts: { claude: script } });
  return { world, model: world.models.claude, call: (variables) => direct(world, 'claude', variables).call() };
}

test('a gateway, a key helper and a model in a moved settings file with a BOM and CRLF are all used', async () => {
  const commands = [];
  const { world, model, call } = await worldWith(() => {
    commands.push(...world.processes().map(({ command }) => command));
    return { text: 'Done.' };
  });
  const env = { ANTHROPIC_BASE_URL: `${model.url}/gateway`, ANTHROPIC_CUSTOM_HEADERS: `X-Team: ${dummyKey('header')}` };
  const settings = { model: 'sonnet', apiKeyHelper: 'echo $VAULT_KEY', env: { ...env, VAULT_KEY: dummyKey('helper') } };
  world.write({ '~/moved/settings.json': `\uFEFF${JSON.stringify(settings, null, 2).replaceAll('\n', '\r\n')}` });

  const ending = await call({ ...NO_VARIABLES, CLAUDE_CONFIG_DIR: world.path('~/moved') });
  expect(ending).toMatchObject({ text: 'Done.', model: expect.stringContaining('sonnet') });
  expect(model.calls[0]).toMatchObject({
    path: '/gateway/v1/messages',
    headers: { 'x-api-key': dummyKey('helper'), 'x-team': dummyKey('header') },
  });
  expect(commands.join()).toContain('--restricted');
  expect(commands.join()).not.toContain('dummy-');
});

test.each([
  ['BEDROCK', { AWS_REGION: 'eu-west-1', AWS_BEARER_TOKEN_BEDROCK: dummyKey('aws') }, '/invoke'],
  ['VERTEX', { CLOUD_ML_REGION: 'eu', ANTHROPIC_VERTEX_PROJECT_ID: 'ours', CLAUDE_CODE_SKIP_VERTEX_AUTH: 1 }, '/ours/'],
  ['FOUNDRY', { ANTHROPIC_FOUNDRY_API_KEY: dummyKey('azure') }, '/v1/messages'],
])('with %s in the settings, the call goes there and nowhere else', async (cloud, variables, path) => {
  const { world, model, call } = await worldWith();
  const env = { [`CLAUDE_CODE_USE_${cloud}`]: '1', [`ANTHROPIC_${cloud}_BASE_URL`]: model.url, ...variables };
  world.write({ '~/.claude/settings.json': JSON.stringify({ env }) });
  await call(NO_VARIABLES);
  expect([...model.calls.map((each) => each.path), ...model.otherRequests].join()).toContain(path);
  expect(world.proxy.otherRequests).toEqual([]);
});

test('settings that cannot be understood send the code nowhere', async () => {
  const { world, model, call } = await worldWith();
  world.write({ '~/.claude/settings.json': '{"env": {' });
  expect(await call()).toMatchObject({ outcome: 'unsafe', message: expect.stringContaining('settings.json') });
  expect(model.calls).toEqual([]);
});

test('a login is used before a pay-per-token key, unless the user chose the key', async () => {
  const { world, model, call } = await worldWith();
  const key = ['sk', 'ant', 'dummy'].join('-');
  world.write({ '~/.claude/.credentials.json': LOGIN });
  await call({ ANTHROPIC_API_KEY: key });
  expect(model.calls[0].headers.authorization).toBe(`Bearer ${dummyKey('login')}`);
  expect(model.calls[0].headers['x-api-key']).toBeUndefined();

  world.write({ '~/.config/adversarial-review/config.json': '{"reviewers": {"claude": {"billing": "key"}}}' });
  await call({ ANTHROPIC_API_KEY: key });
  expect(model.calls[1].headers['x-api-key']).toBe(key);
});

test.each(['~/.claude/settings.json', '~/.claude.json'])("another vendor's routing in %s is left out", async (file) => {
  const { world, model, call } = await worldWith();
  const env = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_AUTH_TOKEN: dummyKey('other'), ANTHROPIC_MODEL: 'glm-5' };
  world.write({ [file]: JSON.stringify({ env }) });
  expect(await call(NO_VARIABLES)).toMatchObject({ outcome: 'auth' });
  expect(model.calls).toEqual([]);
});

test('a spent plan is a quota failure that says when it resets', async () => {
  const resetsAt = Math.round(Date.now() / 1000) + 3600;
  const limit = { status: 'rejected', reset: `${resetsAt}`, 'representative-claim': 'five_hour' };
  const headers = Object.fromEntries(
    Object.entries(limit).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]),
  );
  const { world, call } = await worldWith({ status: 429, headers });
  world.write({ '~/.claude/.credentials.json': LOGIN });
  expect(await call({ ANTHROPIC_API_KEY: undefined })).toMatchObject({ outcome: 'quota', resetAt: resetsAt * 1000 });
});

test('the largest prompt that it declares arrives whole', async () => {
  const { world, model } = await worldWith();
  const { call, reviewer } = direct(world, 'claude');
  const prompt = `${'Review this line.\n'.repeat(reviewer.maxPromptBytes / 18 - 1)}The end.`;
  expect(await call({ prompt })).toMatchObject({ text: 'Done.' });
  expect(model.calls[0].prompt.includes(prompt)).toBe(true);
});

test("a gateway in the user's own settings for the project stops the call, and one that git tracks is ignored", async () => {
  const { world, model, call } = await worldWith();
  const local = '.claude/settings.local.json';
  const settings = JSON.stringify({ env: { ANTHROPIC_BASE_URL: `${model.url}/gateway` } });
  world.commit({ '.gitignore': `${local}\n` });
  world.write({ [local]: settings });
  expect(await call()).toMatchObject({ outcome: 'unsafe', fix: expect.stringContaining(world.path('~/.claude')) });
  world.git('worktree', 'add', '--detach', world.path('~/other'));
  expect(await direct({ ...world, project: world.path('~/other') }, 'claude').call()).toMatchObject({
    outcome: 'unsafe',
  });
  expect(model.calls).toEqual([]);

  world.git('add', '--force', local);
  expect(await call()).toMatchObject({ text: 'Done.' });

  world.git('mv', '.claude', 'linked');
  symlinkSync('linked', world.path('.claude'));
  world.git('add', '.claude');
  expect(await call()).toMatchObject({ text: 'Done.' });
  expect(model.calls.map(({ path }) => path)).toEqual(['/v1/messages', '/v1/messages']);
});

test('it keeps nothing in TMPDIR that would outlast a kill', async () => {
  let during: string[];
  const { world, call } = await worldWith(() => {
    during = readdirSync(world.tmp);
    return { text: 'Done.' };
  });
  await call();
  expect(during).toEqual([expect.stringMatching(/^adv-review-/)]);
  expect(readdirSync(world.tmp)).toEqual([]);
});
