import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { idIn, pushWorld, QUOTA, TOKEN } from './setup.ts';

test.concurrent('a push is reviewed ref by ref, beside a tracked hook that still reads the refs and can refuse', async () => {
  const theirs = '#!/bin/sh\ncat > "$HOME/refs"\n! grep -q forbidden "$HOME/refs"\n';
  const { world, push, read } = await pushWorld('hooks/pre-push', theirs);
  expect(read('hooks/pre-push')).not.toContain(world.root);
  const commit = (name, text) => {
    world.write({ [name]: text });
    world.git('add', name);
    world.git('commit', '-m', name);
  };
  commit('a.js', 'main_work\n');
  world.git('tag', '-a', 'v1', '-m', 'One');
  world.git('checkout', '-b', 'topic', 'HEAD~1');
  commit('b.js', 'topic_work\n');
  world.write({ 'c.js': 'uncommitted_work\n' });
  expect(await push('v1 main topic')).toMatchObject({ exitCode: 0, sent: ['main_work', 'topic_work'] });
  expect(read('~/refs').trimEnd().split('\n')).toHaveLength(3);
  expect(await push('main:forbidden')).toMatchObject({ exitCode: 1, sent: [] });

  world.git('reset', '--soft', 'HEAD~1');
  commit('alpha.js', 'BUG alpha\n');
  expect(await push('--force topic')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('BUG alpha') });
  expect(await push(':topic')).toMatchObject({ exitCode: 0, sent: [] });

  await world.run(['uninstall', '--gate', 'pre-push']);
  expect(read('hooks/pre-push')).toBe(theirs);
  expect(existsSync(world.path('.git/adv-review-pre-push'))).toBe(false);
});

test.concurrent('in a worktree, an outage stops a push only when strict, and a hook in another language still runs', async () => {
  const theirs = "#!/usr/bin/env node\nconsole.error('saw', require('fs').readFileSync(0, 'utf8'));\n";
  const { world, partner, push, read } = await pushWorld('.git/hooks/pre-push', theirs, '--strict');
  partner.script = QUOTA;
  world.commit({ 'a.js': 'some_work\n' });
  world.git('worktree', 'add', '-b', 'side', '../side');
  world.git('remote', 'set-url', 'origin', world.path('../remote.git'));
  expect(await push('side', '../side')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('quota') });

  await world.run(['install', '--gate', 'pre-push'], { cwd: '../side' });
  const lenient = await push('side', '../side');
  expect(lenient).toMatchObject({
    exitCode: 0,
    sent: [],
    stderr: expect.stringMatching(/quota.*saw refs\/heads\/side/s),
  });
  const { installed } = (await world.run(['doctor', '--json'])).json;
  expect(installed).toContainEqual(expect.objectContaining({ feature: 'pre-push', state: 'current' }));

  await world.run(['uninstall']);
  expect(read('.git/hooks/pre-push')).toBe(theirs);
});

test.concurrent('a push of skipped files names them, and is refused for a credential until that is dismissed', async () => {
  const { world, push } = await pushWorld('.git/hooks/pre-push', '#!/bin/sh\n');
  world.commit({ 'package-lock.json': '{}\n' });
  expect(await push('main')).toEqual({ exitCode: 0, sent: [], stderr: expect.stringContaining('package-lock.json') });
  world.commit({ 'yarn.lock': `TOKEN=${TOKEN}\n` });
  const refused = await push('main');
  expect(refused).toMatchObject({ exitCode: 1, sent: [], stderr: expect.not.stringContaining(TOKEN) });
  await world.run(['dismiss', idIn(refused.stderr), '--reason', 'A dummy.']);
  expect((await push('main --dry-run')).exitCode).toBe(0);
  world.commit({ 'a.js': 'more_work\n' });
  expect(await push('main')).toMatchObject({ exitCode: 0, sent: ['more_work'] });
});

test.concurrent('an open blocker refuses a push that cannot be reviewed, until any review of it is dismissed', async () => {
  const { world, partner, push } = await pushWorld('.git/hooks/pre-push', '#!/bin/sh\n');
  world.commit({ 'alpha.js': 'BUG alpha\n' });
  const { findings } = (await world.run(['review', '--commit', 'HEAD', '--json'])).json;
  const refused = { exitCode: 1, stderr: expect.stringContaining('BUG alpha') };
  expect(await push('main')).toMatchObject(refused);
  partner.script = QUOTA;
  world.commit({ 'b.js': 'more_work\n' });
  expect(await push('main')).toMatchObject({ ...refused, sent: ['more_work'] });
  expect(await push('main')).toMatchObject({ ...refused, sent: [] });
  world.write({ '~/.config/adversarial-review/config.json': '{' });
  expect(await push('main')).toMatchObject(refused);
  world.write({ '~/.config/adversarial-review/config.json': null });
  await world.run(['dismiss', findings[0].id, '--reason', 'Intended.']);
  expect(await push('main')).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('quota') });
});

test.concurrent('a file that needs a review and cannot be shown is no skipped file to a strict gate', async () => {
  const { world, push } = await pushWorld('.git/hooks/pre-push', '#!/bin/sh\n', '--strict');
  world.commit({ '.gitattributes': '*.js filter=lfs\n' });
  world.git('push', '--no-verify');
  world.commit({ 'a.js': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12\n` });
  expect(await push('main')).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/NOT reviewed.*a\.js/) });
});
