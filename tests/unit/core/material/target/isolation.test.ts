import { copyFileSync, existsSync, mkdirSync, readFileSync, utimesSync } from 'node:fs';
import { writeWorkingTree } from '@adv-review/core/material/target/working-tree';
import { openRepository } from '@adv-review/core/repository/open';
import { expect, test } from 'vitest';
import { AWS_KEY, changedLines, numbered, project, utf16 } from './setup.ts';

async function snapshotOf(world, env = {}) {
  const [repository, objects] = [{ root: world.project, context: world.context({ env }) }, world.path('~/objects')];
  mkdirSync(objects, { recursive: true });
  return writeWorkingTree(repository, objects);
}

test('settings and variables change nothing and run nothing, and the index stays as it was', async () => {
  const world = await project({
    'sub/a.js': `${numbered(9)}\n${numbered(30)}`,
    'old.js': numbered(9, 'old'),
    same: 's\n',
  });
  world.commit({ '.gitattributes': '* filter=x=y diff=x\n', 'wide.txt': utf16(numbered(20)) });
  world.git('switch', '-c', 'feature');
  world.git('mv', 'old.js', 'néw.js');
  world.commit({ 'sub/a.js': `${numbered(9)}\nadded\n${numbered(30)}`, 'wide.txt': utf16(numbered(21)) });
  world.write({ 'staged.js': `key = '${AWS_KEY}'\n` });
  world.git('add', 'staged.js');
  world.write({ 'loose.js': 'x\n', 'sub/a.js': `${numbered(9)}\nadded\n${numbered(31)}` });
  utimesSync(world.path('same'), 1, 1);
  const all = [{}, { staged: true }, { commit: 'HEAD' }, { file: '../loose.js' }];
  const resolveAll = (env) => Promise.all(all.map((options) => world.resolve(options, { cwd: 'sub', env })));
  const clean = await resolveAll({});

  const trap = world.addExecutable('trap', ['/bin/sh', '-c', `echo "$0" >> ${world.path('~/ran')}`]);
  const settings = {
    'color.ui': 'always',
    'color.diff': 'always',
    'color.grep': 'always',
    'diff.noprefix': 'true',
    'diff.mnemonicPrefix': 'true',
    'diff.context': '0',
    'diff.interHunkContext': '50',
    'diff.orderFile': 'missing',
    'diff.relative': 'true',
    'diff.renames': 'false',
    'diff.suppressBlankEmpty': 'true',
    'diff.algorithm': 'patience',
    'status.showUntrackedFiles': 'no',
    'core.quotePath': 'false',
    'core.abbrev': '4',
    'log.showSignature': 'true',
    'i18n.logOutputEncoding': 'UTF-16',
    'filter.x=y.required': 'true',
    'core.hooksPath': world.bin,
  };
  const programs = [
    'diff.external',
    'diff.x.command',
    'diff.x.textconv',
    'core.fsmonitor',
    'core.pager',
    'gpg.program',
  ];
  for (const key of [...programs, 'filter.x=y.clean', 'filter.x=y.smudge']) settings[key] = trap;
  for (const [key, value] of Object.entries(settings)) world.git('config', key, value);
  world.addExecutable('post-index-change', [trap]);
  copyFileSync(world.path('.git/config'), world.path('~/.gitconfig'));
  const index = readFileSync(world.path('.git/index'));

  const elsewhere = world.path('~/elsewhere');
  const env = {
    GIT_DIR: elsewhere,
    GIT_INDEX_FILE: elsewhere,
    GIT_WORK_TREE: '.',
    GIT_EXTERNAL_DIFF: trap,
    GIT_DIFF_OPTS: '-u9',
  };
  const targets = await resolveAll(env);
  expect(targets).toEqual(clean);
  for (const target of targets)
    expect(await openRepository(target, world.context({ env })).read('.gitattributes')).toContain('filter');
  await snapshotOf(world, env);
  expect(existsSync(world.path('~/ran'))).toBe(false);
  expect(readFileSync(world.path('.git/index'))).toEqual(index);
});

test('in the hook of `git commit -a`, the staged work is what that commit will hold', async () => {
  const world = await project();
  world.write({ 'a.js': 'two\n' });
  const env = { GIT_INDEX_FILE: world.path('.git/next-index-1.lock') };
  copyFileSync(world.path('.git/index'), env.GIT_INDEX_FILE);
  await world.exec('git', ['add', 'a.js'], { env });
  expect(changedLines(await world.resolve({ staged: true }, { env }), 'a.js')).toEqual(['-one', '+two']);
});

test('two moments of the working folder can be compared without staging anything', async () => {
  const world = await project({ 'a.js': 'one\n', 'gone.js': 'g\n', grows: 'file\n', '.gitignore': 'out\n' });
  world.write({ 'earlier.js': 'e\n' });
  const base = await snapshotOf(world);
  world.write({ 'a.js': 'two\n', 'gone.js': null, grows: null, 'grows/in.js': 'i\n', out: 'o\n' });
  world.git('init', 'nested');
  const to = await snapshotOf(world);
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: world.path('~/objects') };
  const { stdout } = await world.exec('git', ['diff', '--name-only', base, to], { env });
  expect(stdout).toBe('a.js\ngone.js\ngrows\ngrows/in.js\n');
  expect(world.git('diff', '--cached', '--name-only')).toBe('');
});

test("a document's version follows all that a reviewer could read", async () => {
  const world = await project({ 'a.js': 'one\n', 'b.js': 'b\n' });
  world.git('init', 'nested');
  world.write({ 'a.js': 'two\n' });
  const state = async () => (await world.resolve({ file: 'a.js' })).change.files[0].to;
  const states = [await state()];
  expect(await state()).toBe(states[0]);
  for (const files of [{ 'b.js': 'c\n' }, { 'b.js': 'dd\n' }, { new: '1\n' }, { new: '22\n' }, { 'nested/x': 'x\n' }]) {
    world.write(files);
    states.push(await state());
  }
  world.git('commit', '--allow-empty', '-m', 'Empty');
  states.push(await state());
  expect(new Set(states).size).toBe(states.length);
});
