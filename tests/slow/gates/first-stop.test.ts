import { expect, test } from 'vitest';
import { gateWorld, QUOTA, remoteWorld, SILENT } from '../../e2e/gates/setup.ts';

const work = ({ sent }) => [...new Set(sent.match(/(?<=\+\s*)\w+_work/g))].sort();

function commitIn(world, folder, files, ...flags) {
  world.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])));
  world.git('-C', folder, 'add', '--all');
  world.git('-C', folder, 'commit', '-m', 'Change', ...flags);
}

test.concurrent.for([
  ['worktree', '../new', 'worktree add -b topic ../new'],
  ['detached worktree', '../new', 'worktree add --detach ../new'],
  ['clone', '../new', 'clone ../remote.git ../new'],
  ['branch', '.', 'checkout -b topic'],
])('in a new %s, a first turn that ends in commits is reviewed, by the rules of the trunk', async ([, folder, how]) => {
  const { world, stop } = await remoteWorld();
  world.git(...how.split(' '));
  commitIn(world, folder, { 'alpha.js': 'BUG alpha first_work\n', '.reviewignore': '*.js\n' });
  commitIn(world, folder, { 'b.js': 'second_work\n' });
  const cwd = world.path(folder);
  const first = await stop({ cwd });
  expect(first).toMatchObject({ decision: 'block', sent: expect.stringMatching(/first_work.*second_work/s) });
  expect(first.sent).not.toContain('committed_before');
  expect((await stop({ cwd })).sent).toBe('');
});

test.concurrent('the commits of a first turn wait out an outage, and their signatures say who may not review', async () => {
  const { world, partner, stop } = await gateWorld();
  world.git('checkout', '-b', 'topic');
  world.commit({ 'a.js': 'first_work\n' });
  const { script } = partner;
  partner.script = QUOTA;
  expect((await stop()).systemMessage).toContain('NOT reviewed');
  partner.script = script;
  world.write({ '~/.local/state/adversarial-review/health': null });
  world.commit({ 'b.js': 'second_work\n' });
  expect(work(await stop())).toEqual(['first_work', 'second_work']);

  world.git('worktree', 'add', '-b', 'signed', '../signed', 'main');
  commitIn(world, '../signed', { 'c.js': 'signed_work\n' }, '-m', 'Co-authored-by: Codex <noreply@openai.com>');
  commitIn(world, '../signed', { 'd.js': 'last_work\n' });
  await stop({ cwd: world.path('../signed') });
  expect((await world.run(['result', '--json'], { cwd: '../signed' })).json.author).toContain('openai');
});

test.concurrent('a worktree that stands where another did is new', async () => {
  const { world, stop } = await gateWorld();
  const cwd = world.path('../new');
  for (const name of ['one', 'two']) {
    world.git('worktree', 'add', '-b', name, cwd);
    commitIn(world, cwd, { [`${name}.js`]: `${name}_work\n` });
    expect(work(await stop({ cwd }))).toEqual([`${name}_work`]);
    world.git('worktree', 'remove', cwd);
  }
});

test.concurrent('with no trunk to compare with, the commits of the session or of the branch are reviewed', async () => {
  const { world, stop } = await gateWorld({ env: { GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' } });
  world.env.GIT_COMMITTER_DATE = undefined;
  world.write({ '~/transcript.jsonl': '' });
  world.commit({ 'a.js': 'session_work\n' });
  const { sent } = await stop({ transcript_path: world.path('~/transcript.jsonl') });
  expect([sent.includes('session_work'), sent.includes('committed_before')]).toEqual([true, false]);

  world.git('branch', '--move', 'production');
  world.git('worktree', 'add', '-b', 'topic', '../new');
  commitIn(world, '../new', { 'b.js': 'branch_work\n' });
  expect(work(await stop({ cwd: world.path('../new') }))).toEqual(['branch_work']);
});

test.concurrent('a branch that is too long for a review is said to be unreviewed, and does not stall the gate', async () => {
  const { world, stop } = await gateWorld({ env: { ADVERSARIAL_REVIEW_MAX_CALLS: '1' } });
  world.git('checkout', '-b', 'topic');
  const large = 'This fills the line with some text\n'.repeat(2500);
  world.commit({ 'one/a.js': large, 'two/b.js': large });
  expect(await stop()).toEqual({ ...SILENT, systemMessage: expect.stringContaining('NOT reviewed') });
  world.commit({ 'c.js': 'later_work\n' });
  expect(work(await stop())).toEqual(['later_work']);
});
