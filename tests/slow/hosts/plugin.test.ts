import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import {
  commandFor,
  hostWorld,
  lastRun,
  partner,
  playing,
  reviewed,
  SESSIONS,
  shell,
  TAGS,
  threeSteps,
} from '../../e2e/hosts/scripted-host.ts';
import { CHECKOUT } from '../../support/world/programs.ts';

const PLUGIN = 'adversarial-review@adv-review';
const readJson = (path) => JSON.parse(readFileSync(join(CHECKOUT, path), 'utf8'));

/** A repository with the plugin's files. It holds the bundle, which a first run would otherwise have to build. */
function publish(world) {
  const source = join(world.root, 'plugin.git');
  for (const name of ['.claude-plugin', 'skills', 'bin', 'dist', 'package.json']) {
    cpSync(join(CHECKOUT, name), join(source, name), { recursive: true });
  }
  for (const args of [['init'], ['add', '.'], ['commit', '--message', 'Publish']]) world.git('-C', source, ...args);
  return source;
}

async function addToClaude(world) {
  const plugins = [{ name: 'adversarial-review', source: { source: 'url', url: `file://${publish(world)}` } }];
  const marketplace = JSON.stringify({ ...readJson('.claude-plugin/marketplace.json'), plugins });
  world.write({ '~/market/.claude-plugin/marketplace.json': marketplace });
  await world.exec('claude', ['plugin', 'marketplace', 'add', world.path('~/market')]);
  expect((await world.exec('claude', ['plugin', 'install', PLUGIN])).exitCode).toBe(0);
}

/** Step 1 in a host that puts no plugin on the PATH. */
function* startFromPluginFolder(skill) {
  const [path] = /\/[^\s"]+\/plugins\/[^\s"]+\/SKILL\.md/.exec(skill);
  const program = /`(node PLUGIN\S+)`/.exec(skill)[1].replace('PLUGIN', join(dirname(path), '..', '..'));
  return yield* shell(commandFor(skill, '--blind', { TARGET: '' }).replace('adv-review', program));
}

async function skillsInGrok(world) {
  const { skills } = JSON.parse((await world.exec('grok', ['inspect', '--json'])).stdout);
  return skills.filter(({ name }) => name === 'adversarial-review').map(({ source }) => source.path);
}

test("the plugin and the marketplace pass Claude's strict check, at the package's version", async () => {
  const world = await hostWorld({ claude: partner });
  const source = publish(world);
  for (const path of [source, join(source, '.claude-plugin', 'plugin.json')]) {
    expect(await world.exec('claude', ['plugin', 'validate', '--strict', path])).toMatchObject({ exitCode: 0 });
  }
  expect(readJson('.claude-plugin/plugin.json').version).toBe(readJson('package.json').version);
});

test('installed from git, the plugin runs the three steps in Claude, and Grok finds its program too', async () => {
  const world = await hostWorld(
    { claude: playing(threeSteps), codex: partner, grok: playing(startFromPluginFolder) },
    { env: { ADVERSARIAL_REVIEW_WITH: 'codex' } },
  );
  await addToClaude(world);

  expect((await world.exec('claude', SESSIONS.claude)).stdout).toMatch(TAGS);
  expect(await lastRun(world)).toEqual(reviewed('claude', 'codex'));
  expect((await world.exec('grok', SESSIONS.grok)).stdout).toContain('findings.json');
});

test('Codex finds the program when it loads the plugin', async () => {
  const world = await hostWorld({ codex: playing(startFromPluginFolder), claude: partner });
  const codex = (...args) => world.exec('codex', ['--enable', 'plugins', ...args]);
  await codex('plugin', 'marketplace', 'add', publish(world));
  await codex('plugin', 'add', PLUGIN);

  const { stdout } = await codex('exec', '--sandbox', 'danger-full-access', '$adversarial-review:adversarial-review');
  expect(stdout).toContain('findings.json');
});

test('Grok sees the skill once, whichever of the plugin and install comes first, and whichever goes', async () => {
  const world = await hostWorld({ claude: partner, grok: partner });
  const own = [world.path('~/.grok/skills/adversarial-review/SKILL.md')];
  const theirs = [expect.stringContaining('/plugins/cache/')];

  await world.run(['install']);
  expect(await skillsInGrok(world)).toEqual(own);
  await addToClaude(world);
  expect(await skillsInGrok(world)).toEqual(own);
  await world.run(['uninstall', 'grok']);
  expect(await skillsInGrok(world)).toEqual(theirs);

  const { changes } = (await world.run(['install', '--json'])).json;
  expect(changes.filter(({ host }) => host === 'claude').map(({ action }) => action)).toEqual(['removed', 'removed']);
  expect(await skillsInGrok(world)).toEqual(own);
  await world.exec('claude', ['plugin', 'uninstall', PLUGIN]);
  expect(await skillsInGrok(world)).toEqual(own);
});
