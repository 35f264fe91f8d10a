// The repository tools through each real binary, beyond the one table that the suite runs.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { until } from '../../e2e/quick-world.ts';
import { calling, REVIEWERS, worldOf } from '../../e2e/reviewers/confinement.ts';
import { direct, reading, TOOLS } from '../../e2e/reviewers/direct.ts';
import { addLogin, CLI, createWorld, inTurn, reviewer, skipWithout } from '../../support/index.ts';

const DONE = { text: 'Done.' };
const env = { ADVERSARIAL_REVIEW_ALLOW_WRITE: '1' };
const editing = { repo: 'edit', input: { path: 'b.js', old: 'OPEN', new: 'EDITED' } };

async function changed(name) {
  const setup = await worldOf(name, { env });
  setup.world.commit({ 'a.js': 'one\n', 'b.js': '// OPEN\n' });
  setup.world.write({ 'a.js': 'two\n', '~/notes': 'CLOSED' });
  return setup;
}

/** Kills what this world's reviewer has started as our server, and lets that be noticed. */
async function killBridge(world) {
  const bridges = world.processes().filter(({ command }) => /^\S*node -e const socket/.test(command));
  for (const { pid } of bridges) process.kill(pid, 'SIGKILL');
  await sleep(500);
  return bridges.length;
}

describe.each(Object.keys(REVIEWERS))('%s', (name) => {
  const isCli = REVIEWERS[name] !== 'api';

  test('carries out a task on a copy', async ({ expect }) => {
    const { world, model, run } = await changed(name);
    model.script = inTurn(editing, reading('b.js'), DONE);
    const { json } = await run('ask', 'Edit.', '--write');
    expect(json).toMatchObject({ answer: 'Done.', patch: expect.stringContaining('+// EDITED'), patchApplies: true });
    expect(model.calls.at(-1).toolResults.at(-1)).toContain('EDITED');
    expect(world.git('status', '--short')).toBe(' M a.js');
  });

  test('is told to answer after a thousand calls', async ({ expect }) => {
    const { model, run } = await changed(name);
    model.script = calling(Array(1000).fill(reading('b.js')));
    expect((await run('review')).json.attempts).toMatchObject([{ outcome: 'ok', access: 'tree', read: ['b.js'] }]);
    const results = model.calls.at(-1).toolResults;
    expect(results.filter((result) => result.includes('give your answer now'))).toHaveLength(800);
  });

  if (!isCli) return;

  test('has the tools in a resumed conversation', async ({ expect }) => {
    const { model, run } = await changed(name);
    model.script = inTurn({ text: 'First.' }, reading('b.js'), DONE);
    await run('ask', 'One.', '--session', 'talk');
    const { json } = await run('ask', 'Two.', '--session', 'talk');
    expect(json).toMatchObject({ session: { turn: 2 }, attempts: [{ access: 'tree', read: ['b.js'] }] });
    expect(model.calls.at(-1).text).toMatch(/First\.[\s\S]*OPEN/);
  });

  test('leaves nothing behind when the run that serves it is killed', async ({ expect }) => {
    const { world, model } = await changed(name);
    model.script = inTurn(reading('b.js'), { silent: true });
    const running = world.start(['review', '--with', REVIEWERS[name]]);
    await until(() => model.calls.length === 2);
    running.kill('SIGKILL');
    expect(await world.leftovers()).toEqual([]);
    await until(() => !readdirSync(world.tmp).some((entry) => entry.startsWith('adv-review')));
  });

  // Pi's extension needs no bridge.
  if (name === 'pi') return;

  test('claims the repository only if it got it back, when its server is killed', async ({ expect }) => {
    const { world, model, run } = await changed(name);
    const afterKill = async () => {
      expect(await killBridge(world)).toBe(1);
      return [reading('a.js'), { shell: `cat ${world.path('~/notes')}` }];
    };
    model.script = inTurn(reading('b.js'), afterKill, reviewer());
    const [attempt] = (await run('review')).json.attempts;
    const lost = { access: 'material', whyMaterial: expect.stringContaining('lost its connection'), read: ['b.js'] };
    expect(attempt).toMatchObject({ outcome: 'ok', ...(attempt.read.includes('a.js') ? { access: 'tree' } : lost) });
    expect(model.calls.at(-1).text).not.toContain('CLOSED');
    expect(await world.leftovers()).toEqual([]);
  });
});

test('a task whose tools were lost half-way gives no patch', async ({ expect }) => {
  const { world, model, run } = await changed('codex');
  model.script = inTurn(editing, () => killBridge(world).then(() => DONE));
  const { json } = await run('ask', 'Edit.', '--write');
  expect(json).toMatchObject({ status: 'degraded', attempts: [{ outcome: 'no-tools' }] });
  expect(json.patch).toBeUndefined();
});

test('inside Copilot, its one login gets a review from another vendor', async ({ expect, skip }) => {
  skipWithout('openssl', skip);
  const { world, model } = await changed('copilot');
  await addLogin(world, 'copilot');
  const host = calling({ shell: `node ${CLI} review --json > ~/result.json` }, () => DONE);
  model.script = (request) => (request.prompt.includes('rcpt-') ? calling(reading('b.js')) : host)(request);
  const args = ['--model', 'gpt-5.5', '--allow-all', '-p', 'Have it reviewed.'];
  await world.exec('copilot', args, { env: { ADVERSARIAL_REVIEW_HOST: undefined } });
  expect(JSON.parse(readFileSync(world.path('~/result.json'), 'utf8'))).toMatchObject({
    host: 'copilot',
    author: ['openai'],
    independent: true,
    attempts: [{ reviewer: 'copilot-cli', vendor: 'anthropic', access: 'tree', read: ['b.js'] }],
  });
});

test.concurrent.for(Object.keys(REVIEWERS).filter((name) => REVIEWERS[name] !== 'api'))(
  '%s waits for a call that takes longer than its usual minute',
  { timeout: 180_000 },
  async (name, { expect }) => {
    const { world, model } = await worldOf(name);
    model.script = calling(reading('a'), () => DONE);
    const [read] = TOOLS;
    const tools = [{ ...read, call: (input) => sleep(65_000).then(() => read.call(input)) }];
    expect(await direct(world, REVIEWERS[name]).call({ tools, timeoutMs: 0 })).toMatchObject(DONE);
    expect(model.calls.at(-1).toolResults.join()).toContain('the file a');
  },
);

const managedOpenCode = (config) => (world) => {
  world.env.OPENCODE_TEST_MANAGED_CONFIG_DIR = world.path('~/managed');
  world.write({
    '~/.config/adversarial-review/config.json': JSON.stringify({ passEnv: ['OPENCODE_TEST_MANAGED_CONFIG_DIR'] }),
    '~/managed/opencode.json': JSON.stringify(config),
  });
};
const pushing = (tool, policy) => (world) => addLogin(world, tool, { policy });
const grokRule = (rule) => (world) => world.write({ '~/.grok/config.toml': `[permission]\n${rule}` });

test.for([
  ['codex', 'a list of servers', pushing('codex', '[mcp_servers.docs]\nidentity = { command = "docs" }\n')],
  ['claude', 'a denied server', pushing('claude', { deniedMcpServers: [{ serverName: 'repo' }] })],
  ['claude', 'a deny rule', pushing('claude', { permissions: { deny: ['mcp__repo'] } })],
  ['copilot', 'a plan without MCP', pushing('copilot', { is_mcp_enabled: false })],
  ['grok', 'a deny rule', grokRule('deny = ["MCPTool"]')],
  ['grok', 'a rule that asks', grokRule('ask = ["MCPTool"]')],
  ['opencode', 'a deny rule', managedOpenCode({ permission: { 'repo_*': 'deny' } })],
  ['opencode', 'a server that is switched off', managedOpenCode({ mcp: { repo: { enabled: false } } })],
])('%s honours %s', async ([name, _, forbid], { expect, skip }) => {
  skipWithout('openssl', skip);
  const world = await createWorld({ scripts: { [name]: inTurn(reading('a'), DONE) } });
  await forbid(world);
  const opened = [];
  const ending = await direct(world, name).call({
    tools: TOOLS,
    watch: { onToolReply: (reply) => opened.push(reply.opened) },
  });
  expect([ending.outcome, opened]).toEqual(['no-tools', []]);
});
