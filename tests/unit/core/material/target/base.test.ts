import { expect, test } from 'vitest';
import { paths, project } from './setup.ts';

/** `origin/main` at the first commit, and `theirs.js` after it on `ref` alone. HEAD is `feature`, cut from there. */
async function cutFrom(ref, author = 'Test <test@example.com>') {
  const world = await project();
  world.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  world.git('switch', '--detach');
  world.commit({ 'theirs.js': 't\n' });
  world.git('commit', '--amend', '--no-edit', `--author=${author}`);
  world.git('update-ref', ref, 'HEAD');
  world.git('switch', '-c', 'feature');
  world.commit({ 'ours.js': 'o\n' });
  return world;
}

test.each([
  'refs/remotes/upstream/main',
  'refs/remotes/company/master',
  'refs/remotes/origin/develop',
  'refs/remotes/origin/release/2.1',
  'refs/heads/develop',
])('a branch that was cut from %s is compared with it, and says so', async (ref) => {
  const world = await cutFrom(ref);
  world.git('update-ref', 'refs/remotes/origin/feature', 'HEAD');
  const target = await world.resolve();
  expect(paths(target)).toEqual(['ours.js']);
  expect(target.label).toContain(ref.replace(/^refs\/\w+\//, ''));
  expect(target.notes.join()).toContain('--base origin/main');
});

test('the label speaks of uncommitted work only if there is some', async () => {
  const world = await cutFrom('refs/heads/develop');
  expect((await world.resolve()).label).toMatch(/^feature against develop/);
  world.write({ 'new.js': 'n\n' });
  expect((await world.resolve()).label).toMatch(/^feature and uncommitted work against develop/);
});

test("a branch of any name is the base when it holds only other people's commits", async () => {
  const theirs = await cutFrom('refs/remotes/origin/team-x', 'Other <other@example.com>');
  expect(paths(await theirs.resolve())).toEqual(['ours.js']);
  const stacked = await cutFrom('refs/remotes/origin/part-one');
  expect(paths(await stacked.resolve())).toEqual(['ours.js', 'theirs.js']);
});

test('our own commits stay in the review, wherever else they have got to', async () => {
  const world = await cutFrom('refs/remotes/origin/develop');
  for (const ref of ['remotes/heroku/main', 'remotes/origin/staging', 'remotes/origin/backup', 'heads/master'])
    world.git('update-ref', `refs/${ref}`, 'HEAD');
  world.commit({ 'later.js': 'l\n' });
  expect(paths(await world.resolve())).toEqual(['later.js', 'ours.js']);
  const unpushed = await cutFrom('refs/heads/main');
  expect(paths(await unpushed.resolve())).toEqual(['ours.js', 'theirs.js']);
});

test('a merge of the trunk that is in progress brings none of its work into the review', async () => {
  const world = await project();
  world.git('switch', '-c', 'feature');
  world.commit({ 'a.js': 'ours\n' });
  world.git('switch', 'main');
  world.commit({ 'a.js': 'theirs\n', 'theirs.js': 't\n' });
  world.git('switch', 'feature');
  expect(() => world.git('merge', 'main')).toThrow();
  for (const options of [{}, { base: 'main' }]) expect(paths(await world.resolve(options))).toEqual(['a.js']);
});

test('a named base that lags its remote is obeyed, with a note', async () => {
  const world = await cutFrom('refs/remotes/origin/main');
  for (const options of [{ base: 'main' }, { commit: 'main..feature' }]) {
    const target = await world.resolve(options);
    expect(paths(target)).toEqual(['ours.js', 'theirs.js']);
    expect(target.notes).toEqual([expect.stringMatching(/^main is behind origin\/main.*1 commit /)]);
  }
  expect((await world.resolve({ base: 'origin/main' })).notes).toEqual([]);
});
