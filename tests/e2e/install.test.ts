import {
  appendFileSync,
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorld } from '../support/index.ts';
import { CHECKOUT } from '../support/world/programs.ts';
import { NEVER_APPROVED } from './hosts/scripted-host.ts';

const CODEX_SKILL = '~/.codex/skills/adversarial-review/SKILL.md';
const LAUNCHER = '~/.local/share/adversarial-review/adv-review';
const EVERY_HOST = ['codex', 'claude', 'grok', 'pi', 'antigravity'];

const read = (world, name) => readFileSync(world.path(name), 'utf8');
const actions = ({ json }) => [...new Set(json.changes.map(({ action }) => action))];
const skipped = ({ json }) => json.changes.filter(({ action }) => action === 'skipped').map(({ path }) => path);

function snapshot(world) {
  const names = readdirSync(world.home, { recursive: true }).filter((name) => !/^\.local(\/share)?$/.test(name));
  const content = (path) => (statSync(path).isFile() ? readFileSync(path, 'latin1') : 'folder');
  return Object.fromEntries(names.map((name) => [name, content(join(world.home, name))]));
}

test('install wires the hosts that it finds, changes nothing the second time, and uninstall leaves no trace', async () => {
  const world = await createWorld({
    tools: ['codex', 'claude'],
    files: { '~/.gemini/antigravity-cli/settings.json': '{}' },
  });
  const before = snapshot(world);

  const first = await world.run(['install', '--mcp', '--allow', '--json']);
  expect([...new Set(first.json.changes.map(({ host }) => host))]).toEqual(['all', 'codex', 'claude', 'antigravity']);
  expect([first.exitCode, actions(first)]).toEqual([0, ['written']]);
  const installed = snapshot(world);

  const second = await world.run(['install']);
  for (const { path } of first.json.changes) expect(second.stdout).toContain(`unchanged  ${path}`);
  expect(snapshot(world)).toEqual(installed);

  expect(actions(await world.run(['uninstall', 'claude', 'agy', '--json']))).toEqual(['removed']);
  const { json } = await world.run(['uninstall', '--allow', '--json']);
  expect(json.changes.map(({ feature }) => feature)).toEqual(['allow']);
  expect((await world.exec(world.path(LAUNCHER), ['uninstall'])).exitCode).toBe(0);
  expect(snapshot(world)).toEqual(before);
});

test('the hooks, servers and approvals of Copilot, OpenCode, Gemini CLI and Cursor come and go without a trace', async () => {
  const files = {
    '~/copilot/mcp-config.json': '\uFEFF{\r\n\t"mcpServers": {}\r\n}\r\n',
    '~/.config/opencode/opencode.jsonc': '{\n  // Mine\n  "theme": "dark",\n}\n',
    '~/gemini/.gemini/settings.json': `${JSON.stringify({ hooks: { AfterAgent: [{ hooks: [] }] } }, null, 2)}\n`,
    '~/.cursor/argv.json': '{}',
  };
  const world = await createWorld({ files });
  Object.assign(world.env, { COPILOT_HOME: world.path('~/copilot'), GEMINI_CLI_HOME: world.path('~/gemini') });
  const before = snapshot(world);

  const installed = await world.run(['install', '--allow', '--mcp', '--gate', 'stop', '--json']);
  expect(actions(installed)).toEqual(['written']);
  const featuresIn = (name) => installed.json.changes.flatMap(({ host, feature }) => (host === name ? feature : []));
  for (const host of ['copilot', 'opencode', 'gemini', 'cursor']) {
    expect(featuresIn(host)).toEqual(expect.arrayContaining(['skill', 'stop', 'mcp']));
  }
  expect(JSON.parse(read(world, '~/.cursor/hooks.json'))).toMatchObject({ version: 1, hooks: { stop: [{}] } });
  expect(read(world, '~/.config/opencode/opencode.jsonc')).toContain('adv-review');
  await world.run(['uninstall']);
  expect(snapshot(world)).toEqual(before);
});

test("each host's own variable moves its files, and the host finds the server there", async () => {
  const world = await createWorld({ tools: ['codex', 'claude', 'grok'] });
  const moved = { CODEX_HOME: 'codex', CLAUDE_CONFIG_DIR: 'claude', GROK_HOME: 'grok', PI_CODING_AGENT_DIR: 'pi' };
  for (const [name, host] of Object.entries(moved)) world.env[name] = join(world.root, 'moved', host);

  const { json } = await world.run(['install', ...Object.values(moved), '--mcp', '--json']);
  for (const { host, path } of json.changes.slice(1)) expect(path).toContain(join(world.root, 'moved', host));
  for (const [host, ...args] of [
    ['codex', 'get', 'adv-review'],
    ['claude', 'get', 'adv-review'],
    ['grok', 'list'],
  ]) {
    expect((await world.exec(host, ['mcp', ...args])).stdout).toContain(world.path(LAUNCHER));
  }
});

test('a copy outlives the cache that it came from, and a newer version upgrades it in place', async () => {
  const world = await createWorld();
  const cache = join(world.root, 'cache');
  for (const name of ['bin', 'dist']) cpSync(join(CHECKOUT, name), join(cache, name), { recursive: true });
  const older = {};
  for (const name of readdirSync(join(cache, 'dist')).filter((name) => name.endsWith('.cjs'))) {
    const path = join(cache, 'dist', name);
    older[path] = `${readFileSync(path, 'utf8').replace('# Adversarial review', '# Older')}\n// Older\n`;
  }
  world.write(older);
  await world.exec('node', [join(cache, 'bin', 'adv-review.cjs'), 'install', 'codex']);
  rmSync(cache, { recursive: true });
  expect(read(world, CODEX_SKILL)).toContain('# Older');
  expect((await world.exec(world.path(LAUNCHER), ['detect-host'])).stdout).toBe('unknown\n');

  expect(actions(await world.run(['install', '--json']))).toEqual(['updated']);
  expect(read(world, CODEX_SKILL)).not.toContain('# Older');
  expect((await world.exec(world.path(LAUNCHER), ['install'])).stdout).not.toContain('updated');
});

test("an edited copy and somebody else's skill or server are neither replaced nor removed", async () => {
  const theirs = {
    '~/.pi/agent/skills/adversarial-review/SKILL.md': 'Mine\n',
    '~/.claude/skills/adversarial-review/SKILL.md': 'Mine\n',
    '~/.grok/config.toml': '[mcp_servers.adv-review]\ncommand = "mine"\n',
  };
  const world = await createWorld({ files: theirs });
  await world.run(['install', 'codex', 'grok']);
  appendFileSync(world.path(CODEX_SKILL), 'Always check the migrations.\n');
  const grokSkill = '~/.grok/skills/adversarial-review/SKILL.md';
  world.write({ [grokSkill]: read(world, grokSkill).replaceAll('\n', '\r\n') });

  const again = await world.run(['install', '--mcp', '--json']);
  expect([again.exitCode, skipped(again).length]).toEqual([1, 4]);
  const removal = await world.run(['uninstall', '--json']);
  expect([removal.exitCode, skipped(removal)]).toEqual([1, [world.path(CODEX_SKILL)]]);

  for (const [name, text] of Object.entries(theirs)) expect(read(world, name)).toBe(text);
  expect(readdirSync(world.path('~/.claude/skills/adversarial-review'))).toEqual(['SKILL.md']);
  expect(read(world, CODEX_SKILL)).toContain('migrations');
  expect((await world.exec(world.path(LAUNCHER), ['--version'])).exitCode).toBe(0);
});

test('settings keep their BOM, line ends, comments, link and permissions, and those that cannot be read stay as they are', async () => {
  const world = await createWorld({
    files: {
      '~/dotfiles/codex.toml': '\uFEFF# Zoë\r\nmodel = "x" # mine\r\n\r\n[mcp_servers.other]\r\ncommand = "other"\r\n',
      '~/.claude.json':
        '\uFEFF{\r\n\t"big": 12345678901234567890,\r\n\t"mcpServers": {\r\n\t\t"other": {}\r\n\t}\r\n}\r\n',
      '~/.pi/agent/mcp.json': '{"mcpServers": {"token": "hunter2" ',
      '~/.grok/config.toml': 'mcp_servers = { other = { command = "other" } }\n',
      '~/.gemini/config/mcp_config.json': Buffer.from('{"name": "Zoë"}', 'latin1'),
      '~/.gemini/antigravity-cli/settings.json': '{}',
    },
  });
  mkdirSync(world.path('~/.codex'));
  symlinkSync('../dotfiles/codex.toml', world.path('~/.codex/config.toml'));
  chmodSync(world.path('~/dotfiles/codex.toml'), 0o640);
  const before = snapshot(world);

  const result = await world.run(['install', ...EVERY_HOST, '--mcp', '--json']);
  const unreadable = ['~/.grok/config.toml', '~/.pi/agent/mcp.json', '~/.gemini/config/mcp_config.json'];
  expect([result.exitCode, skipped(result)]).toEqual([1, unreadable.map((name) => world.path(name))]);
  expect(result.stdout).not.toContain('hunter2');
  for (const name of ['~/dotfiles/codex.toml', '~/.claude.json']) {
    expect(read(world, name)).toMatch(/^\uFEFF.*other.*adv-review/s);
    expect(read(world, name)).not.toMatch(/[^\r]\n/);
  }

  expect((await world.run(['uninstall'])).exitCode).toBe(0);
  expect(snapshot(world)).toEqual(before);
  expect(lstatSync(world.path('~/.codex/config.toml')).isSymbolicLink()).toBe(true);
  expect(statSync(world.path('~/.codex/config.toml')).mode & 0o777).toBe(0o640);
});

test("Codex's rule is written only when asked for, and covers the review commands of that one program", async () => {
  const world = await createWorld({ tools: ['codex'] });
  const rules = world.path('~/.codex/rules/adv-review.rules');
  await world.run(['install']);
  expect(() => statSync(rules)).toThrow();
  await world.run(['install', 'codex', '--allow']);

  const decision = async (...command) => {
    const check = ['execpolicy', 'check', '--resolve-host-executables', '--rules', rules, '--', ...command];
    return JSON.parse((await world.exec('codex', check)).stdout).decision;
  };
  const allowed = ['review', 'check', 'findings', 'cross-validate', 'status', 'result'];
  const names = [...allowed, ...NEVER_APPROVED];
  const decisions = await Promise.all(names.map((name) => decision(world.path(LAUNCHER), name, 'x')));
  expect(names.filter((_, index) => decisions[index] === 'allow')).toEqual(allowed);
  expect(await decision(world.path('adv-review'), 'review')).toBeUndefined();
});

test.for([
  [['install'], /No host was found/],
  [['install', 'codx'], /Did you mean codex/],
  [['uninstall', 'codx'], /Did you mean codex/],
  [['install', 'pi', '--allow'], /only for: codex, opencode, copilot, gemini/],
])('%j is refused in one line, and nothing is written', async ([args, message]) => {
  const world = await createWorld();
  const before = readdirSync(world.home);
  const { exitCode, stderr } = await world.run(args);
  expect([exitCode, stderr.trimEnd().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  expect(readdirSync(world.home)).toEqual(before);
});
