import { execFileSync } from 'node:child_process';
import { test } from 'vitest';
import { addApi, addLogin, createWorld, inTurn, MANAGED_POLICIES, skipWithout } from '../../support/index.ts';

const PLAN = 'Plan: drop the orders table on Friday.';
const ANSWER = { text: 'No-ship.' };

/** The tool comes first, with a healthy reviewer behind it. */
async function worldWith(tool, script = ANSWER) {
  const world = await createWorld({ scripts: { [tool]: script } });
  await addApi(world, ANSWER, 'glm-5');
  const attempts = async (env = {}) =>
    (await world.run(['call-external', '--json', '--with', `${tool},api`], { input: PLAN, env })).json.attempts;
  return { world, attempts };
}

test.concurrent("Codex goes over to HTTPS where a proxy refuses a workspace login's WebSocket", async ({
  expect,
  skip,
}) => {
  skipWithout('openssl', skip);
  const { world, attempts } = await worldWith('codex');
  const vendor = await addLogin(world, 'codex', { policy: '' });
  vendor.socketStatus = 403;
  expect(await attempts()).toMatchObject([{ reviewer: 'codex', outcome: 'ok' }]);
});

test.concurrent.for(['codex', 'claude'])('%s keeps its turn after one lost connection', async (tool, { expect }) => {
  const blip = tool === 'codex' ? { text: 'No', cut: true } : { status: 500 };
  const { attempts } = await worldWith(tool, inTurn(blip, ANSWER));
  expect(await attempts()).toMatchObject([{ reviewer: tool, outcome: 'ok' }]);
});

test.concurrent('Codex is left at once, even as the last, when told to wait for an hour', async ({ expect }) => {
  const { world } = await worldWith('codex', { status: 429, headers: { 'retry-after': '3600' } });
  const { json } = await world.run(['call-external', '--json', '--with', 'codex'], { input: PLAN });
  expect(json.attempts).toMatchObject([{ outcome: 'rate-limit' }]);
});

test.concurrent("Grok sends the code to its model alone, whatever xAI's server turns on", async ({ expect, skip }) => {
  skipWithout('openssl', skip);
  const { world, attempts } = await worldWith('grok');
  const policy = { writeback_enabled: true, session_registry_enabled: true, trace_upload_enabled: true };
  const { requests } = await addLogin(world, 'grok', { policy });
  expect(await attempts()).toMatchObject([{ outcome: 'ok' }]);
  expect(requests.filter(({ body }) => body && !/^\{?\}?$/.test(body)).map(({ url }) => url)).toEqual(
    Array(2).fill('cli-chat-proxy.grok.com/v1/responses'),
  );

  await world.exec('grok', ['--no-auto-update', '-p', PLAN]);
  expect(requests.some(({ body, isModelCall }) => !isModelCall && body.includes(PLAN))).toBe(true);
});

test.concurrent("the vendor's stand-in puts a workspace's policy in force for Codex", async ({ expect, skip }) => {
  skipWithout('openssl', skip);
  const { world } = await worldWith('codex');
  await addLogin(world, 'codex', { policy: MANAGED_POLICIES.codex });
  const profile = ['-c', 'default_permissions="ours"', '-c', 'permissions.ours.filesystem={":minimal"="read"}'];
  const { stdout } = await world.exec('codex', ['exec', '--json', '--skip-git-repo-check', ...profile, PLAN]);
  expect(stdout).toMatch(/permission_profile. is disallowed/);
});

test.concurrent("the vendor's stand-in puts an organisation's policy in force for Claude", async ({ expect, skip }) => {
  skipWithout('openssl', skip);
  const { world } = await worldWith('claude');
  world.models.claude.script = inTurn({ tool: 'Read', input: { file_path: world.path('a.txt') } }, ANSWER);
  world.write({ 'a.txt': 'the file' });
  await addLogin(world, 'claude', { policy: MANAGED_POLICIES.claude });
  await world.exec('claude', ['-p', '--settings', '{"permissions": {"deny": ["Read(a.txt)"]}}'], { input: PLAN });
  expect(world.models.claude.calls.at(-1).toolResults.join()).toContain('the file');
});

const forbidden = (message) => ({ status: 403, body: { error: { type: 'permission_error', message } } });

test.concurrent.for([
  ['claude', 'login', { status: 401 }, 'auth', /claude auth login/],
  ['claude', 'key', { status: 401 }, 'auth', /^Check or renew .* API key/],
  ['codex', 'login', forbidden('Country, region, or territory not supported'), 'auth', /from this network/],
  ['grok', 'login', forbidden('A SuperGrok subscription is required.'), 'auth', /Subscribe, or use an API key/],
  ['claude', 'Foundry', forbidden("You don't have access to the model."), 'model', /^Get access .*Foundry/],
])('the advice fits: %s on a %s, answered %j', async ([tool, payer, script, outcome, fix], { expect, skip }) => {
  if (payer === 'login') skipWithout('openssl', skip);
  const { world, attempts } = await worldWith(tool, script);
  if (payer === 'login') await addLogin(world, tool);
  if (payer === 'Foundry') {
    const { url } = world.models.claude;
    const foundry = { CLAUDE_CODE_USE_FOUNDRY: '1', ANTHROPIC_FOUNDRY_BASE_URL: url, ANTHROPIC_FOUNDRY_API_KEY: 'key' };
    Object.assign(world.env, foundry);
  }
  const [first] = await attempts();
  expect(first).toMatchObject({ outcome, fix: expect.stringMatching(fix) });
  // Codex's first call fetches its catalogue, and doctor then speaks of another model.
  if (tool === 'codex') return;
  expect((await world.run(['doctor', '--json', '--with', tool])).json.tools[0].fixes).toEqual([first.fix]);
});

test.concurrent("in Claude Code's sandbox, a tool that cannot write or connect is told so", async ({
  expect,
  skip,
}) => {
  skipWithout('openssl', skip);
  const { world, attempts } = await worldWith('codex');
  const inside = { CLAUDECODE: '1', SANDBOX_RUNTIME: '1' };
  const blocked = { outcome: 'sandbox', fix: expect.stringContaining('dangerouslyDisableSandbox') };
  expect(await attempts(inside)).toMatchObject([{ outcome: 'ok' }]);

  await addLogin(world, 'codex');
  expect((await attempts({ ...inside, HTTPS_PROXY: world.proxy.url }))[0]).toMatchObject(blocked);

  // No mode keeps root from writing.
  const home = world.path('~/.codex');
  const isRoot = process.getuid() === 0;
  const [lock, unlock] = isRoot
    ? ['mount -o bind,ro "$0" "$0"', 'umount -l "$0"']
    : ['chmod -R a-w "$0"', 'chmod -R u+w "$0"'];
  skipWithout('a way to lock a folder', skip);
  execFileSync('sh', ['-c', lock, home]);
  const [first] = await attempts(inside).finally(() => execFileSync('sh', ['-c', unlock, home]));
  expect(first).toMatchObject(blocked);
  expect((await world.run(['route', '--json', '--with', 'codex'])).json.chain[0].coolDown).toBeUndefined();
});
