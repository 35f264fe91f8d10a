import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { followTutorial } from '../e2e/tutorial.ts';
import { addFakeCodex, addNpm, CHECKOUT, createWorld, type World } from '../support/index.ts';

// With cold caches, each of these downloads the build tools.
vi.setConfig({ testTimeout: 300_000 });

const { version } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
let world: World;

// The project is a fresh clone of this checkout as it stands, uncommitted work included.
beforeAll(async () => {
  world = await createWorld();
  addNpm(world);
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of execFileSync('git', listing, {
    cwd: CHECKOUT,
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
    encoding: 'utf8',
  }).split('\0')) {
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), world.path(file));
  }
  world.commit();
});

async function succeed(program, args, options) {
  const { exitCode, stdout, stderr } = await world.exec(program, args, options);
  expect(exitCode, stdout + stderr).toBe(0);
  return stdout;
}

test('two first runs at once build the clone, and each keeps its own stdin and stdout', async () => {
  const log = addFakeCodex(world, 'answer', { text: 'No-ship: step 2 locks the table.' });
  const plans = ['Plan: rename the alpha queue', 'Plan: rename the beta queue'];
  const firstRun = (input) => succeed('node', ['bin/adv-review.cjs', 'call-external', '--json'], { input });

  for (const stdout of await Promise.all(plans.map(firstRun))) {
    expect(JSON.parse(stdout).answer).toContain('step 2 locks the table');
  }
  for (const plan of plans) expect(readFileSync(log, 'utf8')).toContain(plan);
  expect(existsSync(world.path('tests/node_modules'))).toBe(false);
  expect(world.git('status', '--porcelain')).toBe('');
});

test('a tarball installs with no dependencies, and gives the bin and a typed library', async () => {
  const [{ filename, files }] = JSON.parse(await succeed('npm', ['pack', '--json']));
  const paths = files.map((file) => file.path);
  expect(paths.filter((path) => /^(tests|packages|adapters|examples)\//.test(path))).toEqual([]);
  expect(paths).toContain('dist/vendor/fastlist-0.3.0-x64.exe');

  const cwd = world.path('~/app');
  world.write({
    '~/app/package.json': '{ "private": true }',
    '~/app/use.mts': `
      import { callExternal, detectHost, type Result, route } from 'adv-review';
      export const status: Result['status'] = 'degraded';
      // @ts-expect-error The declarations are real types, not any.
      export const verdict: Result['verdict'] = 'LGTM';
      console.log(typeof callExternal, typeof detectHost, typeof route);`,
  });
  await succeed('npm', ['install', '--no-audit', world.path(filename)], { cwd });
  const modules = join(cwd, 'node_modules');
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['adv-review']);
  expect(readFileSync(join(modules, 'adv-review/dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(/^yargs \d/m);
  expect(await succeed(join(modules, '.bin/adv-review'), ['--version'], { cwd })).toBe(`${version}\n`);

  const tsc = join(CHECKOUT, 'tests/node_modules/typescript/bin/tsc');
  await succeed(process.execPath, [tsc, '--strict', '--module', 'nodenext', 'use.mts'], { cwd });
  expect(await succeed('node', ['use.mjs'], { cwd })).toBe('function function function\n');
  await followTutorial([join(modules, '.bin/adv-review')]);
});

test('a global install from a git URL outlives the temporary clone', async () => {
  const prefix = world.path('~/global');
  await succeed('npm', ['install', '--global', '--prefix', prefix, `git+file://${world.project}`], { cwd: world.home });

  expect(await succeed(join(prefix, 'bin/adv-review'), ['--version'])).toBe(`${version}\n`);
  expect(existsSync(join(prefix, 'lib/node_modules/adv-review/dist/index.d.cts'))).toBe(true);
  await followTutorial([join(prefix, 'bin/adv-review')]);
});
