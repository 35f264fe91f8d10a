import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gateWorld, SILENT } from '../../e2e/gates/setup.ts';

const shared = (top, bottom) => `${top}\n${'unchanged\n'.repeat(200)}${bottom}\n`;
const added = ({ sent }) => sent.match(/(?<=^\s*\d*\s*\+\s*)\w+_\w+/gm)?.sort();

/** `theirs` is a branch with someone else's work, published before the gate first ran. */
async function withTheirBranch() {
  const made = await gateWorld();
  const { world, stop } = made;
  world.commit({ 'shared.js': shared('top', 'bottom') });
  world.git('checkout', '-b', 'theirs');
  world.commit({ 'shared.js': shared('their_line', 'bottom'), 'theirs.js': 'their_file\n' });
  world.git('update-ref', 'refs/remotes/origin/theirs', 'HEAD');
  world.git('checkout', 'main');
  expect(await stop()).toEqual(SILENT);
  return made;
}

test.concurrent.for(['--rebase', '--no-rebase'])(
  'a pull %s brings nothing to review, even in a file that we changed',
  async (how) => {
    const { world, stop } = await withTheirBranch();
    world.commit({ 'shared.js': shared('top', 'our_line') });
    world.git('pull', how, '.', 'theirs');
    world.commit({ 'after.js': 'our_file\n' });
    expect(added(await stop())).toEqual(['our_file', 'our_line']);
  },
);

test.concurrent('a branch switch is not reviewed, and a commit that it leaves behind is reviewed on return', async () => {
  const { world, stop } = await withTheirBranch();
  world.commit({ 'shared.js': shared('top', 'our_line') });
  const tip = world.git('rev-parse', '--short=8', 'HEAD');
  world.git('checkout', 'theirs');
  expect(await stop()).toEqual({ ...SILENT, systemMessage: expect.stringContaining(tip) });
  world.git('checkout', 'main');
  expect(added(await stop())).toEqual(['our_line']);
});

test.concurrent('of a merge with a conflict, the resolution is reviewed and the rest is not', async () => {
  const { world, stop } = await withTheirBranch();
  world.commit({ 'shared.js': shared('our_line', 'bottom') });
  expect(() => world.git('merge', 'theirs')).toThrow();
  world.commit({ 'shared.js': shared('our_resolution', 'bottom') });
  expect(added(await stop())).toEqual(['our_resolution']);
  expect((await world.run(['check', '--base', 'theirs'])).exitCode).toBe(0);
});

test.concurrent('a credential stays open for as long as it is in the file', async () => {
  const { world, stop } = await gateWorld();
  world.write({ 'key.js': `const key = '${['ghp', 'Zq8Lr3Vn6Tb1Xw9Kd4Hs7Mc2Pf5Gy0Ja3Ue6'].join('_')}';\n` });
  expect((await stop()).reason).toContain('key.js');
  world.write({ 'other.js': 'edit\n' });
  expect(await stop()).toEqual({ sent: expect.any(String), systemMessage: expect.stringContaining('key.js') });
});

test.concurrent('a folder that became a link is a change like any other', async () => {
  const { world, stop } = await gateWorld();
  world.commit({ 'old/a.js': 'went_away\n', 'new/a.js': 'stays\n' });
  world.write({ old: null });
  symlinkSync('new', world.path('old'));
  expect((await stop()).sent).toContain('went_away');
});

test.concurrent("commits merged in from another worktree are reviewed, and a published branch's are not", async () => {
  const { world, stop } = await withTheirBranch();
  world.git('worktree', 'add', '-b', 'side', '../side');
  world.write({ '../side/side.js': 'our_side\n' });
  world.git('-C', '../side', 'add', 'side.js');
  world.git('-C', '../side', 'commit', '-m', 'Side');
  world.git('merge', 'side');
  world.git('merge', '--no-edit', 'theirs');
  expect(added(await stop())).toEqual(['our_side']);
});
