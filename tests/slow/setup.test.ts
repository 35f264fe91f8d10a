import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addFakeCodex, addSandbox, createWorld, skipWithout } from '../support/index.ts';
import { CLI } from '../support/world/programs.ts';

const CONFIG = '~/.config/adversarial-review/config.json';
const names = ({ chain }) =>
  chain.map(({ reviewer, vendor }) => (reviewer === 'pi' ? `pi/${vendor}` : reviewer)).join(' ');

test('route follows the table for each host, with the real tools installed', async () => {
  const world = await createWorld({ tools: ['codex', 'claude', 'grok', 'pi'] });
  const table = [
    ['--host claude --artifact plan', 'codex xai pi/xai pi/deepseek'],
    ['--host claude --artifact code', 'xai codex pi/xai pi/deepseek'],
    ['--host codex', 'pi/xai claude xai pi/deepseek'],
    ['--host codex --author grok', 'codex claude pi/deepseek'],
    ['--host grok', 'codex claude pi/deepseek'],
    ['--host pi', 'codex claude xai'],
    ['--host agy', 'codex claude xai pi/xai pi/deepseek'],
    ['--host unknown', 'codex claude xai pi/xai pi/deepseek'],
    ['--host claude --author user', 'xai codex pi/xai pi/deepseek claude'],
    ['--host claude --author gpt-6,xai', 'pi/deepseek claude'],
    ['--host grok --with pi,grok', 'pi/deepseek xai'],
  ];
  for (const [flags, order] of table) {
    expect([flags, names((await world.run(['route', '--json', ...flags.split(' ')])).json)]).toEqual([flags, order]);
  }
});

test('the nearest ancestor settles the host when markers leak', async () => {
  const world = await createWorld({
    env: { ADVERSARIAL_REVIEW_HOST: undefined, CLAUDECODE: '1', CODEX_THREAD_ID: 't' },
  });
  for (const name of ['claude', 'codex']) world.addExecutable(name, ['/bin/sh']);
  const under = async (outer, inner) =>
    (await world.exec(outer, ['-c', `${inner} -c 'node "$0" detect-host; exit' "$0"; exit`, CLI])).stdout;
  expect(await under('claude', 'codex')).toBe('codex\n');
  expect(await under('codex', 'claude')).toBe('claude\n');
});

test('doctor checks each real tool, and --live finds the broken one', async () => {
  const scripts = { grok: { status: 401 } };
  const world = await createWorld({ tools: ['codex', 'claude', 'pi'], script: { text: 'ready' }, scripts });
  const { ready, tools } = (await world.run(['doctor', '--live', '--json'])).json;
  expect(ready).toBe(true);
  expect(
    tools
      .slice(0, 5)
      .map(({ reviewer, state, version, rejectedFlags, live }) => [
        reviewer,
        state,
        version,
        rejectedFlags,
        live?.outcome,
      ]),
  ).toEqual([
    ['codex', 'ready', '0.177.4', [], 'ok'],
    ['claude', 'ready', '2.1.358', [], 'ok'],
    ['xai', 'trouble', '1.0.41', [], 'auth'],
    ['pi', 'ready', '1.11.0', [], 'ok'],
    ['antigravity', 'missing', null, [], undefined],
  ]);
  expect(Object.values(world.models).map(({ calls }) => calls.length)).toEqual([1, 1, 1, 1]);
  expect((await world.run(['doctor', '--verbose', '--with', 'xai'])).stdout).toMatch(/Cool-down[\s\S]*grok login/);
});

test('doctor says whether prove works, and what to install', async ({ skip }) => {
  skipWithout('bubblewrap', skip);
  const world = await createWorld();
  expect((await world.run(['doctor', '--verbose'])).stdout).toMatch(
    /Prove +does not work here: .*\nFix +Install bubblewrap/s,
  );
  addSandbox(world, skip, 'copies');
  expect((await world.run(['doctor', '--verbose'])).stdout).toMatch(/Prove +works here\. Each run copies/);
});

test('models lists what is on offer, and --set-default keeps the rest of the config', async () => {
  const world = await createWorld({ files: { [CONFIG]: '\uFEFF{\r\n"effort": "low"\r\n}\r\n' } });
  addFakeCodex(world);
  expect((await world.run(['models', '--json'])).json).toMatchObject([
    {
      reviewer: 'codex',
      models: expect.arrayContaining([expect.objectContaining({ id: 'gpt-fake', vendor: 'openai' })]),
    },
  ]);
  await world.run(['models', '--set-default', 'codex:gpt-other']);
  expect((await world.run(['route', '--json'])).json.chain).toMatchObject([{ model: 'gpt-other', effort: 'low' }]);
  await world.run(['models', '--set-default', 'codex:default']);
  expect(JSON.parse(readFileSync(world.path(CONFIG), 'utf8'))).toEqual({ effort: 'low', reviewers: { codex: {} } });

  world.write({ [CONFIG]: '{\n  "effort": "low", // Cheaper\n}\n' });
  await world.run(['models', '--set-default', 'codex:gpt-other']);
  expect(readFileSync(world.path(CONFIG), 'utf8')).toMatch(/gpt-other.*"effort": "low", \/\/ Cheaper\n/s);
});

test('every command has help with an example, and the shell can complete it', async () => {
  const world = await createWorld();
  const complete = async (...words) =>
    (await world.run(['--get-yargs-completions', 'adv-review', ...words])).stdout.trim().split('\n');
  expect(await complete('review', '--')).toContain('--dry-run');
  for (const command of (await complete('')).filter((name) => name !== 'completion')) {
    const { exitCode, stdout } = await world.run([command, '--help']);
    expect([command, exitCode, stdout]).toEqual([
      command,
      0,
      expect.stringMatching(`Examples:\n.*\n  adv-review ${command}`),
    ]);
  }
});
