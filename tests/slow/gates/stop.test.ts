import { readFileSync } from 'node:fs';
import { check } from '@adv-review/core/library';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bugFinder, inProcess, QUOTA, remoteWorld } from '../../e2e/gates/setup.ts';

const FILES = ['a.js', 'b.js'];
const LENGTH = 24;
/** Each edit has a line of its own, far enough from the next that git merges them. */
const START = Array.from({ length: LENGTH }, (_, slot) => `slot${slot}\n${`// ${slot}\n`.repeat(4)}`).join('');

const action = fc.constantFrom(
  ...(['edit', 'edit', 'edit', 'commit', 'commit', 'commit one file', 'amend', 'push', 'switch'] as const),
  ...(['pull --rebase', 'pull --no-rebase', 'merge the trunk', 'stop', 'stop', 'outage'] as const),
);
const day = fc.array(fc.tuple(action, fc.constantFrom(...FILES)), { minLength: LENGTH - 4, maxLength: LENGTH });

async function play(actions: typeof day extends fc.Arbitrary<infer Day> ? Day : never) {
  const made = await remoteWorld();
  const { world, partner, read } = made;
  const { stop, at } = inProcess(made);
  world.commit(Object.fromEntries(FILES.map((file) => [file, START])));
  world.git('push');
  world.git('checkout', '-b', 'topic');
  world.git('push', '--set-upstream', 'origin', 'topic');
  world.git('clone', '../remote.git', '../theirs');
  await stop();

  const seen = new Set<string>();
  const branch = () => world.git('branch', '--show-current');
  const commit = (slot) => world.git('status', '--porcelain') && world.commit({}, `Ours ${slot}`);
  const isUnpushed = () => world.git('rev-list', '-1', '@{upstream}..') !== '';
  const theyPush = (to, file, slot) => {
    const theirs = (...args) => world.git('-C', '../theirs', ...args);
    theirs('fetch');
    theirs('checkout', '--detach', `origin/${to}`);
    const text = readFileSync(world.path(`../theirs/${file}`), 'utf8');
    world.write({ [`../theirs/${file}`]: text.replace(`slot${slot}\n`, `their${slot}_work\n`) });
    theirs('commit', '--all', '-m', `Theirs ${slot}`);
    theirs('push', 'origin', `HEAD:refs/heads/${to}`);
  };
  const stopAndJudge = async () => {
    const { sent, systemMessage = '' } = await stop();
    expect(systemMessage).not.toMatch(/change was NOT reviewed|afresh/);
    expect(sent.filter((line) => line.startsWith('their'))).toEqual([]);
    for (const line of sent) seen.add(line);
    expect(
      (
        FILES.map(read)
          .join()
          .match(/our\d+_work/g) ?? []
      ).filter((line) => !seen.has(line)),
    ).toEqual([]);
    const base = world.git('merge-base', 'HEAD', 'origin/main');
    if (/^\+their/m.test(world.git('diff', base))) expect((await check(at())).verdict).not.toBe('SHIP');
    world.git('checkout', branch());
    expect((await stop()).calls).toBe(0);
  };

  for (const [slot, [name, file]] of actions.entries()) {
    if (name === 'edit') world.write({ [file]: read(file).replace(`slot${slot}\n`, `our${slot}_work\n`) });
    else if (name === 'commit one file') world.git('commit', '--allow-empty', '-m', `Ours ${slot}`, file);
    else if (name === 'amend' && isUnpushed()) world.git('commit', '--all', '--allow-empty', '--amend', '--no-edit');
    else if (name === 'stop') await stopAndJudge();
    else if (name === 'outage') {
      partner.script = QUOTA;
      if ((await stop()).calls > 0) world.write({ '~/.local/state/adversarial-review/health': null });
      partner.script = bugFinder;
    } else commit(slot);

    if (name === 'push' && !world.git('rev-list', '-1', '..@{upstream}')) world.git('push');
    if (name === 'switch') world.git('checkout', branch() === 'main' ? 'topic' : 'main');
    if (name.startsWith('pull')) {
      theyPush(branch(), file, slot);
      // A rebase would make their commits again that came in by a merge.
      world.git('pull', world.git('rev-list', '--merges', '@{upstream}..') ? '--no-rebase' : name.slice(5));
    }
    if (name === 'merge the trunk') {
      theyPush('main', file, slot);
      world.git('fetch');
      world.git('merge', '--no-edit', 'origin/main');
    }
  }
  await stopAndJudge();
  world.close();
}

test('over random days, the stop gate sends every line of the agent, and none that came from elsewhere', async () => {
  await fc.assert(fc.asyncProperty(day, play), { seed: 1, numRuns: 25, endOnFailure: true });
}, 900_000);
