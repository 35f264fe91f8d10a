import { InputError } from '@adv-review/core/model/context';
import { expect, test } from 'vitest';
import { changedLines, paths, project } from './setup.ts';

test('the default target is the whole branch with its uncommitted work, and none of what the trunk did since', async () => {
  const world = await project();
  world.git('switch', '-c', 'feature');
  world.commit({ 'first.js': '1\n2\n' }, 'First\n\nCo-Authored-By: Claude <noreply@anthropic.com>');
  world.git('switch', 'main');
  world.commit({ 'trunk.js': 'x\n' });
  world.git('switch', 'feature');
  world.commit({ 'second.js': '1\n' });
  world.write({ 'stray.txt': 'stray\n', 'staged.js': 's\n' });
  world.git('add', 'staged.js');
  world.write({ 'staged.js': 'later\n' });

  const target = await world.resolve();
  expect(paths(target)).toEqual(['first.js', 'second.js', 'staged.js', 'stray.txt']);
  expect(target).toMatchObject({ root: world.project, tree: { kind: 'live' }, artifact: 'code' });
  expect(target.signatures).toMatchObject([
    { name: 'Test <test@example.com>', lines: 1 },
    { name: 'Test <test@example.com>', lines: 2 },
    { name: 'Claude <noreply@anthropic.com>', lines: 2 },
  ]);
  expect(paths(await world.resolve({ uncommitted: true }))).toEqual(['staged.js', 'stray.txt']);
  expect(paths(await world.resolve({ base: 'HEAD~1' }))).toEqual(['second.js', 'staged.js', 'stray.txt']);
  expect(paths(await world.resolve({ commit: 'HEAD~1' }))).toEqual(['first.js']);
  expect(paths(await world.resolve({ commit: 'main..feature' }))).toEqual(['first.js', 'second.js']);
  const staged = await world.resolve({ staged: true });
  expect(changedLines(staged, 'staged.js')).toEqual(['+s']);
  expect(staged.tree.changes).toEqual([{ path: 'staged.js', version: world.git('rev-parse', ':staged.js') }]);

  world.git('commit', '--amend', '-m', 'Amended');
  expect((await world.resolve()).thread).toBe(target.thread);
});

test('commits on the local trunk that were never pushed are reviewed', async () => {
  const world = await project();
  world.git('update-ref', 'refs/remotes/origin/release', 'HEAD');
  world.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/release');
  world.commit({ 'local.js': 'x\n' });
  const target = await world.resolve();
  expect(paths(target)).toEqual(['local.js']);
  expect(target.label).toContain('origin/release');
});

test('with no trunk, a clean tree asks for --base, and a dirty one says what was left out', async () => {
  const world = await project();
  world.git('branch', '-m', 'odd');
  await expect(world.resolve()).rejects.toThrow(/Nothing to review.*--base/);
  world.write({ 'a.js': 'two\n' });
  expect((await world.resolve()).notes.join()).toContain('--base');
});

test.each(['sha1', 'sha256'])('before the first commit, staged and untracked files arrive (%s)', async (format) => {
  const world = await project(null);
  world.git('init', `--object-format=${format}`);
  world.write({ 'staged.js': 's\n', 'loose.js': 'l\n' });
  expect(paths(await world.resolve())).toEqual(['loose.js', 'staged.js']);
  world.git('add', 'staged.js');
  expect(paths(await world.resolve())).toEqual(['loose.js', 'staged.js']);
  expect(paths(await world.resolve({ staged: true }))).toEqual(['staged.js']);
  world.commit();
  expect(paths(await world.resolve({ commit: 'HEAD' }))).toEqual(['loose.js', 'staged.js']);
});

test('a conflict is reviewed with its markers, and a merge against its first parent', async () => {
  const world = await project();
  world.git('switch', '-c', 'side');
  world.commit({ 'a.js': 'theirs\n', 'side.js': 's\n' });
  world.git('switch', 'main');
  world.commit({ 'a.js': 'ours\n' });
  expect(() => world.git('merge', 'side')).toThrow();
  expect(changedLines(await world.resolve(), 'a.js')).toEqual([
    '+<<<<<<< HEAD',
    '+=======',
    '+theirs',
    '+>>>>>>> side',
  ]);
  await expect(world.resolve({ staged: true })).rejects.toThrow(/a\.js.*conflict/);

  world.commit({ 'a.js': 'both\n' });
  const merge = await world.resolve({ commit: 'HEAD' });
  expect(paths(merge)).toEqual(['a.js', 'side.js']);
  expect(changedLines(merge, 'a.js')).toEqual(['-ours', '+both']);
  const shown = await world.resolve({ text: world.git('show') });
  expect(changedLines(shown, 'a.js')).toEqual(['-ours', '-theirs', '+both']);
});

test('a bad request is an input error that names its cause', async () => {
  const world = await project();
  world.write({ 'a.js': 'two\n' });
  for (const name of ['1'.repeat(40), '--output=made', '', 'HEAD\nHEAD', 'HEAD:a.js', '@{u}']) {
    for (const option of ['base', 'commit']) {
      const error = await world.resolve({ [option]: name }).catch((error) => error);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toContain(JSON.stringify(name));
    }
  }
  expect(world.git('status', '--short')).toBe(' M a.js');
  await expect(world.resolve({ staged: true, base: 'main' })).rejects.toThrow(/--staged and --base/);
  await expect(world.resolve({}, { cwd: '~/' })).rejects.toThrow(/not in a git repository/);
  await expect(world.resolve({}, { env: { PATH: world.home } })).rejects.toThrow(/git is not on PATH/);
});

test('the edge of a shallow clone is not taken for a root commit', async () => {
  const world = await project();
  world.git('switch', '-c', 'feature');
  world.commit({ 'b.js': 'b\n' });
  world.commit({ 'c.js': 'c\n' });
  world.git('switch', 'main');
  world.git('clone', '--depth=1', '--no-single-branch', '-b', 'feature', `file://${world.project}`, '../shallow');
  for (const options of [{}, { commit: 'HEAD' }, { base: 'HEAD~1' }]) {
    await expect(world.resolve(options, { cwd: '../shallow' })).rejects.toThrow(/--unshallow/);
  }
});

test('a subfolder of a linked worktree reviews all of that worktree, and --path starts from there', async () => {
  const world = await project();
  world.git('worktree', 'add', '--detach', '../é [x] tree');
  const names = ['app/[id]/page.ts', 'app/deep/er/c.ts', 'app/d.js', 'top.ts'];
  world.write(Object.fromEntries(names.map((name) => [`../é [x] tree/${name}`, 'x\n'])));
  const within = async (...path) => paths(await world.resolve({ path }, { cwd: '../é [x] tree/app' }));
  expect(await within()).toEqual(names.toSorted());
  expect(await within('*.ts')).toEqual(['app/[id]/page.ts', 'app/deep/er/c.ts']);
  expect(await within('[id]', '../top.ts')).toEqual(['app/[id]/page.ts', 'top.ts']);
  expect(await within('deep/**/*.ts')).toEqual(['app/deep/er/c.ts']);
  expect(await within('.')).toHaveLength(3);
  await expect(within('none')).rejects.toThrow(/--path matches no/);
  await expect(within('../..')).rejects.toThrow(/outside the repository/);
});

test("a remote's HEAD that names the branch under review is not its trunk", async () => {
  const world = await project();
  world.git('switch', '-c', 'feature');
  world.commit({ 'pushed.js': 'p\n' });
  for (const name of ['main', 'feature']) world.git('update-ref', `refs/remotes/origin/${name}`, name);
  world.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/feature');
  expect(paths(await world.resolve())).toEqual(['pushed.js']);
});

test('a detached checkout keeps its thread through commits, and shares it with no other', async () => {
  const world = await project();
  const threads = [];
  for (const name of ['one.js', 'two.js']) {
    world.git('switch', '--detach', 'main');
    world.write({ [name]: 'x\n' });
    const { thread } = await world.resolve();
    world.commit();
    world.git('commit', '--amend', '-m', 'Amended');
    expect((await world.resolve()).thread).toBe(thread);
    threads.push(thread);
  }
  expect(threads[0]).not.toBe(threads[1]);
});
