import { symlinkSync } from 'node:fs';
import { openRepository } from '@adv-review/core/repository/open';
import { expect, test } from 'vitest';
import { AWS_KEY, changedLines, paths, project, skips, utf16 } from './setup.ts';

const piped = (world, ...args) => world.resolve({ text: `${world.git(...args)}\n` });
const link = (world, name, destination) => symlinkSync(destination, world.path(name));

test('a made-up filter, a built name or a secret link takes no source out of the review', async () => {
  const world = await project();
  world.git('switch', '-c', 'feature');
  link(world, '.env', 'a.js');
  world.commit({ 'src/.gitattributes': '* filter=vault\n', 'src/b.js': 'b\n', 'u.min.js': 'u\n', 'a.js': 'two\n' });
  const all = ['a.js', 'src/.gitattributes', 'src/b.js', 'u.min.js'];
  for (const target of [world.resolve(), world.resolve({ commit: 'HEAD' }), piped(world, 'show')])
    expect(paths(await target)).toEqual(all);
  world.git('config', 'filter.vault.clean', 'false');
  expect(paths(await world.resolve())).toEqual(all.filter((path) => path !== 'src/b.js'));
});

test.each(['.gitattributes', '.git/info/attributes', 'link'])(
  'a file made secret by %s leaves by no way',
  async (by) => {
    const world = await project();
    if (by === 'link') link(world, '.env', 'env/dev');
    else world.write({ [by]: 'env/dev filter=git-crypt\n' });
    world.commit({ 'env/dev': 'old words\n', '.gitignore': '.env\n' });
    world.write({ 'env/dev': 'new words\n', 'a.js': 'two\n' });
    for (const target of [await world.resolve(), await piped(world, 'diff')]) {
      expect(skips(target)).toEqual({ 'env/dev': 'secret' });
      expect(JSON.stringify(target)).not.toMatch(/(old|new) words/);
      expect(await openRepository(target, world.context()).read('env/dev')).toBeUndefined();
    }
    await expect(world.resolve({ file: 'env/dev' })).rejects.toThrow(/secret file/);
  },
);

test('edits that git is told to overlook are listed, or read from disk when the file is under review', async () => {
  const names = ['a.js', 'assumed "é".js', 'skipped.js', 'same.js', 'sparse.js'];
  const world = await project(Object.fromEntries(names.map((name) => [name, 'one\n'])));
  world.git('switch', '-c', 'feature');
  world.commit({ 'a.js': 'two\n' });
  world.git('update-index', '--assume-unchanged', 'a.js', names[1], 'same.js');
  world.git('update-index', '--skip-worktree', 'skipped.js', 'sparse.js');
  world.write({ 'a.js': 'three\n', [names[1]]: 'x\n', 'skipped.js': 'x\n', 'sparse.js': null });
  world.write({ 'sub/.gitignore': '*\n', 'sub/e.js': 'e\n', '.venv/.gitignore': '*\n', '.venv/v.py': 'v\n' });
  const target = await world.resolve();
  expect(paths(target)).toEqual(['a.js', 'sub/.gitignore']);
  expect(changedLines(target, 'a.js')).toEqual(['-one', '+three']);
  expect(Object.keys(skips(target))).toEqual(expect.arrayContaining([names[1], 'skipped.js', 'sub/e.js']));
  expect(Object.keys(skips(target)).join()).not.toMatch(/same|sparse|venv/);
});

test('a credential in a skipped file is a finding, and is masked in that file and its UTF-16 copies', async () => {
  const world = await project({
    'a.js': 'one\n',
    '.reviewignore': 'data/\n',
    'api.go': '// @generated\n',
    'yarn.lock': 'y\n',
    'le.txt': utf16(AWS_KEY),
    'be.txt': utf16(AWS_KEY).swap16(),
  });
  const line = `${AWS_KEY}\n`;
  world.write({ 'a.js': 'two\n', 'api.go': `// @generated\n${line}`, 'yarn.lock': line, 'data/x': line });
  const working = await world.resolve();
  world.commit();
  for (const target of [working, await world.resolve({ commit: 'HEAD' })]) {
    expect(skips(target)).toEqual({ 'api.go': 'generated', 'data/x': 'ignored', 'yarn.lock': 'lockfile' });
    expect(target.secrets.map(({ file }) => file)).toEqual(['api.go', 'data/x', 'yarn.lock']);
    expect(target.maskedFiles).toEqual(['api.go', 'data/x', 'yarn.lock']);
    const { read } = openRepository(target, world.context());
    for (const path of target.maskedFiles.concat('le.txt', 'be.txt')) expect(await read(path)).toContain('[masked AWS');
  }
});

test('a link is followed within the repository, and refused where it leads out', async () => {
  const world = await project();
  world.write({ '~/notes.md': 'private\n', 'docs/rules.md': 'Mind the gap.\n' });
  link(world, 'REVIEW.md', 'docs/rules.md');
  link(world, '.reviewignore', '../elsewhere');
  link(world, 'PLAN.md', world.path('~/notes.md'));
  link(world, 'out', world.home);
  link(world, 'config.md', '.git/config');
  world.commit();
  world.write({ 'a.js': 'two\n' });
  for (const options of [{ file: 'PLAN.md' }, { against: 'PLAN.md' }, { file: 'out/notes.md' }, { file: 'config.md' }])
    await expect(world.resolve(options)).rejects.toThrow(/is a link/);
  const target = await world.resolve({ file: 'REVIEW.md', against: world.path('~/notes.md') });
  expect(target).toMatchObject({ conventions: [{ text: 'Mind the gap.\n' }], spec: 'private\n' });
});

test('a secret file is withheld when it is moved, in a graph, and in the older forms of diff', async () => {
  const world = await project({ '.env': 'A=1\nB=old words\n', 'a.js': 'one\n' });
  world.commit({ '.env': 'A=1\nB=new words\n', 'a.js': 'shown\n' });
  const normal = (name, was, is) => `diff -r x/${name} y/${name}\n1c1\n< ${was}\n---\n> ${is}\n`;
  const context = (name, was, is) =>
    `*** x/${name}\t2020\n--- y/${name}\t2020\n${'*'.repeat(15)}\n*** 1 ****\n! ${was}\n--- 1 ----\n! ${is}\n`;
  const texts = [normal, context].map((form) => form('.env', 'old words', 'new words') + form('z', 'one', 'shown'));
  texts.push(world.git('log', '-p', '--graph'));
  world.write({ '.env': null, 'env.txt': 'A=1\nB=new words\n', 'b.js': 'shown\n' });
  for (const options of [{}, ...texts.map((text) => ({ text }))]) {
    const sent = JSON.stringify(await world.resolve(options));
    expect(sent).not.toMatch(/(old|new) words/);
    expect(sent).toContain('shown');
  }
});
