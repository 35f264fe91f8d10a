import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@adv-review/core/git/root';
import { resolveText } from '@adv-review/core/material/target/text';
import { withTree } from '@adv-review/core/material/tree/tree';
import { expect, test } from 'vitest';
import { AWS_KEY, project } from './setup.ts';

const lent = async (world, options, where = {}) =>
  withTree(await resolveText(options, world.context(where)), world.context(where), async (tree) => tree);

test('the live folder denies each .git, encrypted files, and every file with a value masked in piped text', async () => {
  const world = await project({
    'src/a.js': `'${AWS_KEY}'\n`,
    '.gitignore': 'vendor\n',
    'ops/.gitattributes': '*.yml filter=git-crypt\n',
    'ops/v.yml': 'v\n',
  });
  for (const folder of ['nested', 'vendor/deep/lib']) world.git('init', folder);
  world.write({ 'nested/copy': AWS_KEY });
  const tree = await lent(world, { text: `Use ${AWS_KEY}.` }, { cwd: 'src' });
  expect(tree.root).toBe(world.project);
  expect(tree.denied.toSorted()).toEqual([
    '.git',
    'nested/.git',
    'nested/copy',
    'ops/v.yml',
    'src/a.js',
    'vendor/deep/lib/.git',
  ]);
});

test('there is no tree outside a repository, in one that holds HOME, or without git', async () => {
  const world = await project();
  world.write({ '~/.git/.keep': '' });
  expect(repositoryRoot(world.home)).toBeNull();
  expect(await lent(world, { text: 'x' }, { cwd: '~/' })).toBeNull();
  for (const env of [{ HOME: world.project }, { HOME: world.path('below') }, { PATH: world.home }]) {
    for (const text of ['x', AWS_KEY]) expect(await lent(world, { text }, { env })).toBeNull();
    expect(await world.resolve({ file: 'a.js' }, { env })).toMatchObject({ tree: null, notes: [expect.any(String)] });
  }
});

test('a snapshot holds the commit as stored, less secret files and stray links, and is removed', async () => {
  const stored = '$Format:%H$ $Id$\n';
  const world = await project({
    '.gitattributes': 'src/* export-ignore export-subst ident eol=crlf\n',
    '.env': 'A=b\n',
  });
  const links = {
    inside: 'src/é.js',
    up: '..',
    absolute: world.home,
    hop: 'up/tree/../..',
    secret: '.env',
    masked: 'key.js',
  };
  for (const [name, destination] of Object.entries(links)) symlinkSync(destination, world.path(name));
  world.commit({ 'src/é.js': stored, 'key.js': `'${AWS_KEY}'\n` });
  world.write({ 'src/é.js': 'later\n', 'later.js': 'l\n' });
  const target = await world.resolve({ commit: 'HEAD' });

  world.write({ '~/fixed/stale': 's' });
  for (const at of [undefined, world.path('~/fixed')]) {
    const look = async ({ root, denied }) => {
      expect(readdirSync(root).sort()).toEqual(['.gitattributes', 'inside', 'key.js', 'src']);
      expect(readFileSync(join(root, 'inside'), 'utf8')).toBe(stored);
      expect(denied).toContain('key.js');
      return root;
    };
    const root = await withTree(target, world.context(), look, at);
    expect(root.startsWith(at ?? world.tmp)).toBe(true);
    expect(existsSync(root)).toBe(false);
  }
  const unwritable = world.path('later.js/tree');
  expect(await withTree(target, world.context(), async ({ root }) => root, unwritable)).toContain(world.tmp);
});
