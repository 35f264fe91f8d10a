import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { repositoryRoot } from '@adv-review/core/git/root';
import { resolveText } from '@adv-review/core/material/target/text';
import { openRepository } from '@adv-review/core/repository/open';
import { viewBeside } from '@adv-review/core/workflows/common/view';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { project, utf16 } from '../material/target/setup.ts';
import { inEveryView, link, token, toolsFor, toolsOf } from './open.ts';

const CLOSED = {
  '.env': 'A=canary\n',
  'keys/server.pem': 'canary\n',
  'ops/vault.yml': 'canary\n',
  'env/dev': 'canary\n',
  'env/prod': 'canary\n',
};
const IGNORED = {
  'config/secrets.yml': 'canary\n',
  'config/.env.example': 'canary\n',
  'out/vendor/prices.csv': 'canary\n',
  'vendor/notes.txt': 'canary\n',
  '.venv/bin/activate': 'canary\n',
  'node_modules/.cache/bundle.js': 'canary\n',
  'node_modules/left/.npmrc': 'canary\n',
  'node_modules/left/.git/config': 'canary\n',
  '~/private.txt': 'canary\n',
};
const DEPENDENCIES = [
  'node_modules/.pnpm/right/index.js',
  'node_modules/left/index.js',
  'src/node_modules/deep/index.js',
  '.venv/lib/python3.12/site-packages/lib.py',
  'vendor/bundle/gem.rb',
];

let world: Awaited<ReturnType<typeof project>>;
let views: Awaited<ReturnType<typeof inEveryView>>;
let links: Record<string, string>;
beforeAll(async () => {
  world = await project(null);
  links = {
    'to/home': world.path('~/private.txt'),
    'to/up': '../..',
    'to/git': '../.git/config',
    'to/secret': '../.env',
    'to/ignored': '../config/secrets.yml',
    'to/loop': 'loop',
    'node_modules/out': world.home,
    '.env.local': 'env/dev',
    '.env.production': 'env/prod',
  };
  link(world, { ...links, 'to/source': '../src', 'to/absolute': world.path('src/a.js') });
  link(world, { 'node_modules/right': '.pnpm/right', 'node_modules/own': '../src' });
  world.write({ ...IGNORED, ...Object.fromEntries(DEPENDENCIES.map((path) => [path, 'installed\n'])) });
  world.commit({
    ...CLOSED,
    '.gitignore': 'node_modules\n.venv\nout\n/config/*\n!keep\n/vendor/*/\n/vendor/*.txt\n.env.local\n',
    '.venv/pyvenv.cfg': '',
    'ops/.gitattributes': 'vault.yml filter=git-crypt\n',
    'config/keep': '',
    'vendor/keep': '',
    'src/a.js': 'one\n',
  });
  world.git('config', 'canary.canary', 'canary');
  world.write({ 'src/a.js': 'two\n' });
  views = await inEveryView(world);
});

test('ordinary files and dependencies arrive, also through links that stay inside', async () => {
  for (const { read, search, list } of views) {
    for (const path of ['src/a.js', './src/../src/a.js', 'src\\a.js', world.path('src/a.js'), 'to/source/a.js'])
      expect(await read(path)).toBe('1\ttwo');
    expect(await read('to/absolute')).toBe('1\ttwo');
    expect(await read({ path: 'node_modules/own/a.js', at: 'base' })).toBe('1\tone');
    for (const path of [...DEPENDENCIES, 'node_modules/right/index.js']) expect(await read(path)).toBe('1\tinstalled');
    expect(await search({ pattern: 'installed' })).toMatch(/^\[No match/);
    expect(await search({ pattern: 'installed', path: 'node_modules/left' })).toBe(`${DEPENDENCIES[1]}:1:installed`);
    expect(await search({ pattern: 'installed', path: '.venv' })).toBe(`${DEPENDENCIES[3]}:1:installed`);
    expect((await list({})).split('\n').join(' ')).toBe(
      '.env [closed] .env.production [closed] .gitignore .venv/ config/ env/ keys/ node_modules/ ops/ src/ to/ vendor/',
    );
    expect(await list('config')).toBe('keep');
  }
});

test('nothing closed arrives, by any tool, as reviewed or in the base', async () => {
  const paths = [...Object.keys({ ...CLOSED, ...IGNORED, ...links }), '.git/config', '.GIT/config', 'GIT~1/config'];
  for (const { read, search, list, history } of views) {
    for (const path of [...paths, 'to/up/home/private.txt', world.path('~/private.txt'), '../x', 'ENV/DEV']) {
      const replies = [read(path), read({ path, at: 'base' }), search({ path, pattern: '.' }), list(path)];
      for (const reply of await Promise.all(replies)) expect(reply, path).toMatch(/^!(?!.*canary)/s);
    }
    for (const path of ['', 'node_modules', 'vendor', '.venv'])
      expect(await search({ pattern: 'canary', path })).toMatch(/^\[No/);
    for (const path of ['.env', 'env/dev', '.git']) expect(await history(path)).toMatch(/^!/);
    expect(await read('config/secrets.yml')).toBe(await read('config/missing.yml'));
    expect(await list('out')).toBe(await list('missing'));
  }
});

test('no path that is pieced together leads to what is closed', async () => {
  const names = Object.keys({ ...CLOSED, ...IGNORED, ...links }).map((path) => path.split('/'));
  const disguise = fc.constantFrom<(name: string) => string>(
    (name) => name,
    (name) => name,
    (name) => name.toUpperCase(),
    (name) => `./${name}`,
    (name) => `src/../${name}`,
    (name) => `to/source/../${name}`,
    (name) => `node_modules/own/../${name}`,
    (name) => `${name}.`,
    (name) => `${name}::$DATA`,
    (name) => `${name}\0`,
    (name) => `:(top)${name}`,
    (name) => `HEAD:${name}`,
    (name) => `${name.slice(0, -1)}*`,
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...names, ['.git', 'config']),
    fc.array(disguise, { minLength: 4, maxLength: 4 }),
    fc.constantFrom('/', '//', '\\'),
    fc.constantFrom('', '/', `${world.project}/`, 'to/up/project/', '../project/'),
    fc.constantFrom(...views),
    async (parts, disguises, slash, start, { read }) => {
      const path = start + parts.map((name, at) => disguises[at % 4](name)).join(slash);
      expect(await read(path)).toMatch(/^!(?!That failed|.*canary)/s);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

test('what a secret file holds comes out of no other file, copy or commit message', async () => {
  const env = 'HOST=db.internal\nPASSWORD=hush-2024\nUSER=ann\n';
  const world = await project({ '.gitignore': '.env\n', 'old.env': 'API_TOKEN=quiet-77\n', 'was.txt': 'a\nb\nc\n' });
  world.commit(
    { 'a.js': "login('hush-2024', 'quiet-77');\n", 'wide.txt': utf16('hush-2024') },
    `Use hush-2024, ${token()}`,
  );
  world.write({ '.env': env, 'env-backup': env, 'old.env': null, 'b.js': 'b\n' });
  world.git('mv', 'was.txt', 'now.key');
  const { read, history } = await toolsFor(world);
  expect(await read('env-backup')).toMatch(/^!.*secret/);
  expect(await read({ path: 'was.txt', at: 'base' })).toMatch(/^!.*secret/);
  expect(await read('wide.txt')).toBe('1\t[masked secret value]');
  expect(await read('a.js')).toBe("1\tlogin('[masked secret value]', '[masked secret value]');");
  expect(await history('a.js')).toMatch(/^\w+ [\d-]+ Use \[masked secret value\], \[masked GitHub token\]$/);
  const asked = toolsOf(openRepository({ root: world.project, tree: { kind: 'live' } }, world.context()));
  expect(await asked.read('env-backup')).toMatch(/^!.*secret/);
});

test('a submodule is read at its pinned commit, under its own rules', async () => {
  const world = await project();
  const inner = (...args) => world.git('-C', 'lib', ...args);
  world.git('init', 'lib');
  world.write({ 'lib/x.js': 'pinned\n', 'lib/.gitignore': 'local.yml\n', 'lib/local.yml': 'canary\n' });
  inner('add', '--all');
  inner('commit', '-m', 'One');
  world.commit({ 'a.js': 'two\n' });
  world.write({ 'lib/x.js': 'edited\n', 'a.js': 'three\n' });
  for (const [options, text] of [
    [{ commit: 'HEAD' }, 'pinned'],
    [{}, 'edited'],
  ]) {
    const { read, search, list } = await toolsFor(world, options);
    expect(await list('lib')).toBe('.gitignore\nx.js');
    expect(await search({ pattern: 'ed$|canary', path: 'lib' })).toBe(`lib/x.js:1:${text}`);
    expect(await read('lib/local.yml')).toMatch(/^!/);
  }
  world.write({ lib: null });
  expect(await (await toolsFor(world, { commit: 'HEAD' })).read('lib/x.js')).toMatch(/^!.*submodule/);
});

test("none of the repository's programs runs, and no setting changes an answer", async () => {
  const world = await project({ 'a.js': 'one\n', '.gitattributes': '* filter=x diff=x\n*.js -diff\n' });
  world.commit({ 'a.js': 'two\n' }, 'Second');
  world.write({ 'a.js': 'two\nthree\n' });
  execFileSync('mkfifo', [world.path('pipe')]);
  const targets = [await world.resolve(), await world.resolve({ commit: 'HEAD' })];
  const trap = world.addExecutable('trap', [`${world.bin}/bash`, '-c', `touch ${world.path('~/ran')}`]);
  for (const key of ['filter.x.clean', 'filter.x.smudge', 'diff.x.textconv', 'core.fsmonitor', 'core.pager'])
    world.git('config', key, trap);
  const settings = { 'grep.patternType': 'perl', 'color.grep': 'always', 'log.follow': 'true', 'format.pretty': 'raw' };
  for (const [key, value] of Object.entries(settings)) world.git('config', key, value);
  for (const target of targets) {
    const repository = openRepository(target, world.context());
    const { read, search, history } = toolsOf(repository);
    expect(await search({ pattern: 'tw[o]' })).toBe('a.js:1:two');
    expect(await history('a.js')).toMatch(/^\w+ \S+ Second\n\w+ \S+ Change$/);
    expect(await read('pipe')).toMatch(/^!/);
    expect(await repository.applies('--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-one\n+four\n')).toBe(false);
  }
  expect(existsSync(world.path('~/ran'))).toBe(false);
});

test('there are no tools outside a repository, in one that holds HOME, or without git', async () => {
  const world = await project();
  const open = async (where) => {
    const context = world.context(where);
    return openRepository((await viewBeside(await resolveText({ text: 'x' }, context), context)).view, context);
  };
  world.write({ '~/.git/.keep': '' });
  expect(repositoryRoot(world.home)).toBeNull();
  expect([await open({ cwd: '~/' }), (await open({})).root]).toEqual([null, world.project]);
  for (const env of [{ HOME: world.project }, { HOME: world.path('below') }, { PATH: world.home }]) {
    expect(await open({ env })).toBeNull();
    expect(await world.resolve({ file: 'a.js' }, { env })).toMatchObject({ tree: null, notes: [expect.any(String)] });
  }
});
