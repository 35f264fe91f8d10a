import { findings } from '@adv-review/core/library';
import { threadKey } from '@adv-review/core/store/rounds';
import { digest } from '@adv-review/core/system/digest';
import { expect, test } from 'vitest';
import { gateWorld, inProcess } from '../gates/setup.ts';
import stored from './gates-format-1.json';

// These files are what a release wrote. Never regenerate them.
const STATE = '~/.local/state/adversarial-review';
const DATE = '2026-01-01T00:00:00Z';

test("the gates' records of format 1 keep their findings, what was said of them, and what is still owed", async () => {
  const made = await gateWorld({ env: { GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE } });
  const { world } = made;
  const { at, stop, hook, mayPush } = inProcess(made);
  world.git('checkout', '-b', 'left');
  world.commit({ 'left.js': 'left_work\n' });
  world.git('checkout', '-b', 'pushed', 'main');
  world.commit({ 'bravo.js': 'BUG bravo\n' });
  world.git('update-ref', 'refs/remotes/origin/main', 'main');
  world.git('checkout', '-b', 'topic', 'main');
  world.write({ 'alpha.js': 'BUG alpha\n' });

  const root = world.project;
  const thread = (name) => `threads/${threadKey({ root, thread: `${root}: ${name}` })}/ledger.json`;
  const pathsHere = [
    `gates/plan-${digest(root, 'one')}.json`,
    `gates/plan-${digest(root, digest('# Plan\nBUG charlie'))}.json`,
    `gates/stop-${digest(root)}/state.json`,
    thread('push to pushed'),
    thread('stops on topic'),
  ];
  for (const [index, value] of Object.values(stored).entries())
    world.write({ [`${STATE}/${pathsHere[index]}`]: JSON.stringify(value) });
  made.partner.script = () => ({ status: 400 });

  const told = await stop();
  expect([told.decision, told.systemMessage]).toEqual([undefined, expect.stringContaining('P1 fbhmvv4f alpha')]);
  expect((await mayPush('pushed')).result.findings).toMatchObject([{ id: 'fvv9qb8r', state: 'open' }]);
  const plan = await hook('plan', { tool_input: { plan: '# Plan\nBUG charlie' } });
  expect(plan.systemMessage).toContain('P1 fnqxd7x7 charlie');
  expect((await findings(at())).map(({ id }) => id).sort()).toEqual(['fbhmvv4f', 'fvv9qb8r']);

  world.write({ 'alpha.js': null, [`${STATE}/health`]: null });
  world.git('checkout', 'left');
  expect((await stop()).sent).toContain('left_work');
});
