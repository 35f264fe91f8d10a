import { readdirSync } from 'node:fs';
import { check, review } from '@adv-review/core/library';
import { expect, test } from 'vitest';
import { reviewer } from '../../support/index.ts';
import { allFixed, CART, EMPTY_CART } from '../quick-world.ts';
import { bugFinder, inProcess, pushWorld, QUOTA, remoteWorld } from './setup.ts';

const FIXED = CART.replace('price)', 'price, 0)');
const shared = (top, bottom) => `${top}\n${'unchanged\n'.repeat(20)}${bottom}\n`;
const QUIET = { calls: 0, sent: [] };
const BLOCKED = { decision: 'block', reason: expect.stringMatching(/empty cart.*\n {4}adv-review dismiss .*$/s) };
const REFUSED = { refusal: expect.stringMatching(/\n {4}adv-review review .*$/), result: { findings: [EMPTY_CART] } };
const PASSES = { refusal: undefined };

async function onTopic(making = remoteWorld()) {
  const made = await making;
  made.world.git('checkout', '-b', 'topic');
  return { ...made, ...inProcess(made) };
}

test('a P0 that is committed unfixed blocks a review that overlooks it, and the push, until its fix goes along', async () => {
  const { world, partner, stop, push, mayPush, at } = await onTopic(pushWorld());
  partner.script = reviewer([{ ...EMPTY_CART, severity: 'P0' }]);
  world.write({ 'cart.js': CART });
  expect(await stop()).toMatchObject(BLOCKED);
  world.commit();
  expect(await stop()).toEqual({ ...QUIET, systemMessage: expect.stringContaining('empty cart') });

  partner.script = reviewer();
  expect((await review({ ...at(), fresh: true })).verdict).toBe('DO_NOT_MERGE');
  expect(await push('topic')).toEqual({ exitCode: 1, sent: [], stderr: expect.stringContaining('empty cart') });
  world.git('worktree', 'add', '-b', 'other', '../other');
  expect(await stop('../other')).toMatchObject({ ...BLOCKED, ...QUIET });

  partner.script = allFixed;
  world.write({ 'cart.js': FIXED });
  expect((await stop()).systemMessage).toContain('1 fixed');
  expect(await mayPush('topic')).toMatchObject({ ...REFUSED, ...QUIET });
  world.commit();
  expect(await push('topic')).toMatchObject({ exitCode: 0, sent: [] });
});

test('what `review` read costs the gates no call, and its blocker stops both, under another name too', async () => {
  const { world, partner, stop, mayPush, at } = await onTopic();
  await stop();
  world.commit({ 'cart.js': CART });
  await review(at());
  expect(await stop()).toEqual(QUIET);
  partner.script = reviewer([EMPTY_CART]);
  await review({ ...at(), fresh: true });
  world.git('branch', '--move', 'renamed');
  expect(await stop()).toMatchObject({ ...BLOCKED, ...QUIET });
  expect(await mayPush('renamed', 'elsewhere')).toMatchObject({ ...REFUSED, ...QUIET });

  // Once the remote has it, it holds up only the trunk.
  world.git('push', 'origin', 'renamed');
  partner.script = reviewer();
  world.commit({ 'a.js': 'more_work\n' });
  expect(await mayPush('renamed')).toMatchObject({ ...PASSES, sent: ['more_work'] });
  expect(await mayPush('renamed', 'main')).toMatchObject({ ...REFUSED, ...QUIET });
  // A forced push that rewrites every line of it is still that work.
  world.git('reset', '--hard', 'main');
  world.commit({ 'cart.js': 'export const total = (all) => all.map(cost).reduce(add);\n' });
  expect((await mayPush('renamed')).refusal).toBeDefined();
});

test('what a pull brought in covers nothing, and what the gate confirmed on top of it is pushed with no call', async () => {
  const { world, stop, mayPush, at } = await onTopic();
  world.commit({ 'shared.js': shared('top', 'bottom') });
  await stop();
  world.git('worktree', 'add', '--detach', '../theirs');
  world.write({ '../theirs/shared.js': shared('their_work', 'bottom') });
  world.git('-C', '../theirs', 'commit', '--all', '-m', 'Theirs');
  world.git('-C', '../theirs', 'push', 'origin', 'HEAD:refs/heads/topic');
  world.commit({ 'shared.js': shared('top', 'our_work') });
  world.git('pull', '--no-rebase', 'origin', 'topic');
  expect((await stop()).sent).toEqual(['our_work']);
  expect((await check(at())).coverage.unconfirmed).toEqual(['shared.js']);
  expect(await mayPush('topic')).toMatchObject({ ...PASSES, ...QUIET });

  world.write({ 'a.js': 'last_work\n' });
  await stop();
  world.commit();
  world.git('checkout', 'main');
  expect(await stop()).toEqual(QUIET);
});

test('a sealed run, and a ledger that is damaged or newer, refuse a push and cost no call', async () => {
  const { world, stop, mayPush, at } = await onTopic();
  world.commit({ 'a.js': 'some_work\n' });
  const { id } = await review({ ...at(), blind: true });
  expect(await mayPush('topic')).toMatchObject({ ...QUIET, refusal: expect.stringContaining(`result ${id}`) });
  expect(await stop()).toEqual({ ...QUIET, systemMessage: expect.stringMatching(/NOT reviewed.*sealed/) });

  const ledgers = world.path('~/.local/state/adversarial-review/ledgers');
  const file = `${ledgers}/${readdirSync(ledgers)[0]}/ledger.json`;
  for (const [text, wayOut] of [
    ['{"format": 2, "orig', 'purge --ledger'],
    ['{"format": 99}', 'Upgrade'],
  ]) {
    world.write({ [file]: text });
    const saying = expect.stringMatching(new RegExp(`${file}.*${wayOut}`));
    expect(await mayPush('topic')).toMatchObject({ ...QUIET, refusal: saying });
    expect(await stop()).toEqual({ ...QUIET, systemMessage: saying });
  }
});

test("a plan's blocker holds up no code, and `doctor --live` ends a pause that has no cool-down", async () => {
  const { world, partner, hook, stop } = await onTopic();
  const plan = await hook('plan', { tool_input: { plan: '# Plan\nBUG alpha' } });
  expect(plan.hookSpecificOutput.permissionDecisionReason).toMatch(/\n {4}adv-review dismiss .*$/);
  partner.script = () => ({ text: 'No review.' });
  world.write({ 'alpha.js': 'some_work\n' });
  expect((await stop()).systemMessage).toContain('NOT reviewed');
  expect(await stop()).toEqual(QUIET);
  await world.run(['doctor', '--live']);
  partner.script = bugFinder;
  expect(await stop()).toEqual({
    calls: 1,
    sent: ['some_work'],
    systemMessage: expect.stringContaining('no findings'),
  });
});

test('a push that cannot be read is refused for what is open on its branch', async () => {
  const { world, partner, stop, mayPush } = await onTopic();
  world.commit({ 'alpha.js': 'BUG alpha\n' });
  await stop();
  partner.script = QUOTA;
  world.commit({ 'lost.js': 'lost\n' });
  const blob = world.git('rev-parse', 'HEAD:lost.js');
  world.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null, 'lost.js': null });
  expect(await mayPush('topic')).toMatchObject({ ...QUIET, result: { findings: [{ title: 'alpha' }] } });
});
