import { chmodSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addLinks, skipWithout } from '../../../../support/index.ts';
import { open, sandboxWorld, WAYS } from './open.ts';

test.for(WAYS)('with %s, overlapping runs each load their own tree’s code', async (way, { skip }) => {
  const world = await sandboxWorld(skip, way);
  const base = world.commit({
    '.gitignore': 'node_modules\ndist\n/vendor\n',
    'app/package.json': JSON.stringify({ dependencies: { copied: 'file:../lib', injected: 'workspace:*' } }),
    'lib/package.json': '{"name":"injected"}',
    'lib/code': 'base ',
    'old/gone': '',
  });
  const head = world.commit({ 'lib/code': 'head ', old: null, 'new/vendor/code': '' });
  const copy = (folder) => ({ [`${folder}/package.json`]: '{}', [`${folder}/code`]: 'live ' });
  world.write({
    'lib/code': 'live ',
    'lib/dist/code': 'stale',
    'node_modules/.cache/code': 'stale',
    'new/node_modules/dep': '',
    'vendor/dep': '',
    ...copy('app/node_modules/copied'),
    ...copy('node_modules/.pnpm/injected/node_modules/injected'),
  });
  addLinks(world, {
    'app/node_modules/relative': '../../lib',
    'app/node_modules/absolute': world.path('lib'),
    'app/node_modules/injected': '../../node_modules/.pnpm/injected/node_modules/injected',
  });
  const { output } = await open(world);
  const command =
    'cat app/node_modules/*/code; ls -d old new new/*/* lib/dist vendor/* node_modules/.c* 2>/dev/null; :';
  const fix = [{ path: 'lib/code', content: 'fix ' }];
  expect(await Promise.all([output(head, command), output(base, command), output(head, command, fix)])).toEqual([
    'head head head head new\nnew/node_modules/dep\nnew/vendor/code\nvendor/dep\n',
    'base base base base old\nvendor/dep\n',
    'fix fix fix fix new\nnew/node_modules/dep\nnew/vendor/code\nvendor/dep\n',
  ]);
});

test('a copy of the project that is installed inside it is made from the tree', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  const tree = world.commit({
    'package.json': '{}',
    code: 'tree',
    'example/package.json': '{"dependencies":{"own":"file:.."}}',
  });
  const installed = ['package.json', 'code', '.gone', 'node_modules/dep'];
  world.write(Object.fromEntries(installed.map((name) => [`example/node_modules/own/${name}`, '{}'])));
  const { output } = await open(world);
  expect(await output(tree, 'cd example/node_modules/own; cat code node_modules/dep; ls .gone 2>&- || :')).toBe(
    'tree{}',
  );
});

test('a file with no place in the tree is refused, and one with a place is written', async ({ skip }) => {
  const world = await sandboxWorld(skip);
  addLinks(world, { link: world.home });
  world.write({ 'src/run.sh': '' });
  chmodSync(world.path('src/run.sh'), 0o755);
  const tree = world.commit();
  addLinks(world, { 'node_modules/own': '../src' });
  const { run, output } = await open(world);
  const paths = ['../x', '/x', 'a/../../x', '.git/config', 'a/.GIT/x', '', 'a/', 'a\0', 'x'.repeat(256)];
  for (const path of [...paths, 'link', 'link/x', 'src', 'src/run.sh/x', 'node_modules/own/x', 'twin', 'twin/x']) {
    const files = [path, './twin'].map((each) => ({ path: each, content: '' }));
    await expect(run({ tree, command: 'true', files }), path).rejects.toMatchObject({ name: 'InputError' });
  }
  await expect(run({ tree: '--all', command: 'true' })).rejects.toThrow('not the full id');
  await expect(run({ tree, command: ' ' })).rejects.toThrow('empty');
  const files = [
    { path: 'src/run.sh', content: 'echo kept' },
    { path: "-n/it's $(new).sh", content: '#!/bin/sh\necho made' },
  ];
  expect(await output(tree, 'src/run.sh; ./-n/*', files)).toBe('kept\nmade\n');
});

test('submodules, LFS files and objects kept elsewhere are there, and no filter or hook runs', async ({ skip }) => {
  skipWithout('git-lfs', skip);
  const world = await sandboxWorld(skip);
  world.addSystemPrograms('git-lfs');
  world.commit({ '.gitattributes': '*.bin filter=lfs\n*.txt filter=mark\n*.bat eol=crlf\n' });
  world.git('lfs', 'install', '--local');
  world.git('init', 'sub');
  const [base, head] = ['base', 'head'].map((word) => {
    world.write({ 'sub/code': `${word}\n`, 'sub/.env': 'canary' });
    world.git('-C', 'sub', 'add', '.');
    world.git('-C', 'sub', 'commit', '-m', word);
    return world.commit({ 'large.bin': `${word}\n`, 'a.txt': word, 'a.bat': `${word}\n` });
  });
  const objects = `${world.root}/objects`;
  mkdirSync(objects);
  world.write({ 'a.txt': 'elsewhere' });
  Object.assign(world.env, { GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: '.git/objects' });
  world.git('add', 'a.txt');
  const elsewhere = world.git('write-tree');
  Object.assign(world.env, { GIT_OBJECT_DIRECTORY: undefined, GIT_ALTERNATE_OBJECT_DIRECTORIES: undefined });
  const mark = `${world.root}/mark`;
  for (const scope of ['--local', '--global']) world.git('config', scope, 'filter.mark.smudge', `touch ${mark}`);
  world.git('config', 'core.fsmonitor', `touch ${mark}`);

  const { output, run } = await open(world, { objectFolders: [objects] });
  const command = 'cat sub/code large.bin a.txt; wc -c < a.bat | tr -d " "; ls -A sub';
  expect(await output(head, command)).toBe('head\nhead\nhead6\ncode\n');
  expect(await output(base, command)).toBe('base\nbase\nbase6\ncode\n');
  expect(await output(elsewhere, command)).toBe('head\nhead\nelsewhere6\ncode\n');
  expect(existsSync(mark)).toBe(false);

  const blob = world.git('rev-parse', `${base}:a.txt`);
  rmSync(world.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  expect(await run({ tree: base, command: 'true' })).toMatchObject({
    kind: 'broken',
    problem: expect.stringContaining('a.txt'),
  });
});
