import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reviewOf } from '../../support/index.ts';
import { bugFinder, gateWorld, QUOTA, SILENT, TOKEN } from './setup.ts';

const STATE = '~/.local/state/adversarial-review';
const again = { stop_hook_active: true };

test.concurrent('each stop reviews only what is new, and leaves the repository as it was', async () => {
  const { world, stop } = await gateWorld();
  world.write({ 'café.js': 'first_edit\n', '.env': 'hush_hush\n' });
  const inside = () => [readFileSync(world.path('.git/index')), readdirSync(world.path('.git'), { recursive: true })];
  const before = inside();
  const first = await stop();
  expect(first.sent).toContain('first_edit');
  expect(first.sent).not.toMatch(/committed_before|hush_hush/);
  expect(first.decision).toBeUndefined();
  expect(inside()).toEqual(before);
  const secret = world.git('hash-object', '.env').slice(2);
  expect(readdirSync(world.path(STATE), { recursive: true }).join()).not.toContain(secret);
  expect(await stop()).toEqual(SILENT);

  world.write({ '.env': null });
  world.commit({ 'b.js': 'made_meanwhile\n' });
  world.write({ 'c.js': 'untracked_edit\n', '.reviewignore': 'c.js\n' });
  const { sent } = await stop();
  expect(sent).toMatch(/made_meanwhile.*untracked_edit/s);
  expect(sent).not.toContain('first_edit');

  world.write({ 'package-lock.json': '{}\n' });
  expect(await stop()).toEqual(SILENT);
  world.write({ 'd.js': 'under_a_reviewer\n' });
  expect(await stop({}, [], { env: { ADVERSARIAL_REVIEW_DEPTH: '1' } })).toEqual(SILENT);
  expect(await stop({ hookEventName: 'stop' })).toEqual(SILENT);
  expect(await stop({ cwd: world.tmp })).toEqual(SILENT);
});

test.concurrent('only new blockers block, twice in a row at most, and then the user hears what is open', async () => {
  const { world, stop } = await gateWorld();
  world.write({ 'alpha.js': 'BUG alpha\n' });
  expect(await stop()).toMatchObject({ decision: 'block', reason: expect.stringContaining('alpha') });
  world.write({ 'bravo.js': 'BUG bravo\n' });
  const second = await stop(again);
  expect(second.reason).toContain('bravo');
  expect(second.reason).not.toContain('alpha');
  world.write({ 'charlie.js': 'BUG charlie\n' });
  const third = await stop(again);
  expect(third.decision).toBeUndefined();
  for (const name of ['alpha', 'bravo', 'charlie']) expect(third.systemMessage).toContain(name);
  expect(await stop()).toEqual(SILENT);

  world.write({ 'delta.js': 'BUG delta\n' });
  expect((await stop()).decision).toBe('block');
  expect(await stop(again)).toEqual({ ...SILENT, systemMessage: expect.stringContaining('delta') });
});

test.concurrent('a quota error warns once, spares the provider, and the change is reviewed after the cool-down', async () => {
  const { world, partner, stop } = await gateWorld();
  partner.script = QUOTA;
  world.write({ 'a.js': 'during_the_outage\n' });
  const first = await stop();
  expect(first.systemMessage).toContain('quota');
  expect(first.decision).toBeUndefined();
  world.commit({ 'b.js': 'also_then\n' });
  expect(await stop()).toEqual(SILENT);

  const strict = [await stop({}, ['--strict']), await stop(again, ['--strict']), await stop(again, ['--strict'])];
  expect(strict.map(({ decision, sent }) => [decision, sent])).toEqual([
    ['block', ''],
    ['block', ''],
    [undefined, ''],
  ]);
  expect(strict[2].systemMessage).toContain('quota');

  partner.script = bugFinder;
  world.write({ [`${STATE}/health`]: null });
  expect((await stop()).sent).toMatch(/during_the_outage.*also_then/s);
});

test.concurrent('what too many calls or a partial review left out is sent the next time', async () => {
  const { world, partner, stop } = await gateWorld();
  const large = (word) => `${word} fills this line with text\n`.repeat(2500);
  world.write({ 'one/a.js': large('was_read'), 'two/b.js': large('was_missed') });
  const refused = await stop({}, [], { env: { ADVERSARIAL_REVIEW_MAX_CALLS: '1' } });
  expect(refused).toEqual({ ...SILENT, systemMessage: expect.stringContaining('two/b.js') });

  partner.script = ({ prompt }) => {
    const answer = reviewOf(prompt, [{ severity: 'P3' }]);
    return { answer: prompt.includes('was_missed') ? { ...answer, receipts: answer.receipts.slice(1) } : answer };
  };
  expect((await stop()).systemMessage).toContain('two/b.js');
  partner.script = bugFinder;
  const { sent } = await stop();
  expect([sent.includes('was_missed'), sent.includes('was_read')]).toEqual([true, false]);
});

test.concurrent('a reviewer that hangs is cut off at the deadline', async () => {
  const { world, partner, stop } = await gateWorld();
  partner.script = () => ({ silent: true });
  world.write({ 'a.js': 'edit\n' });
  const { decision, systemMessage } = await stop({}, ['--deadline', '900ms']);
  expect(decision).toBeUndefined();
  expect(systemMessage).toContain('deadline');
});

test.concurrent('a host that leaves stdin open is answered, whether or not its payload is whole', async () => {
  const { world } = await gateWorld();
  world.write({ 'alpha.js': 'BUG alpha\n' });
  const answer = async (pieces, ...flags) => {
    const hook = world.start(['hook', 'stop', '--host', 'claude', ...flags], { stdin: 'pipe' });
    for (const piece of pieces) await new Promise((written) => hook.stdin?.write(piece, written));
    return JSON.parse(`${(await hook).stdout}`);
  };
  expect(await answer(['{"a": {}', ', "session_id": "}', '"}\r\n'])).toMatchObject({ decision: 'block' });
  expect(await answer(['{"a": {}'], '--deadline', '100ms')).toEqual({ systemMessage: expect.stringContaining('JSON') });
});

test.concurrent('bad input never blocks and never passes in silence', async () => {
  const { world, stop } = await gateWorld();
  world.write({ 'a.js': 'edit\n' });
  expect(await stop({}, [], { input: '{"cwd' })).toEqual({ ...SILENT, systemMessage: expect.stringContaining('JSON') });
  const typo = await world.run(['hook', 'stop', '--hots', 'claude'], { input: '{}' });
  expect(typo).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('--host') });
  world.write({ '~/.config/adversarial-review/config.json': '{"strikt": true}' });
  expect(await stop()).toEqual({ ...SILENT, systemMessage: expect.stringContaining('config.json') });
});

test.concurrent("without a state folder it blocks only on a turn's first stop, and the session's model never reviews", async () => {
  const { world, stop } = await gateWorld({ files: { '~/.local/state': 'a file' } });
  world.write({ 'alpha.js': 'BUG alpha\n' });
  expect((await stop()).decision).toBe('block');
  expect((await stop(again)).decision).toBeUndefined();
  expect(await stop({ model: 'deepseek-v4' })).toEqual({ ...SILENT, systemMessage: expect.any(String) });
});

test.concurrent('a credential blocks once though every file is skipped, and stays open until it is gone', async () => {
  const { world, stop } = await gateWorld();
  await stop();
  world.commit({ 'yarn.lock': `TOKEN=${TOKEN}\n` });
  expect(await stop()).toEqual({ ...SILENT, decision: 'block', reason: expect.stringContaining('yarn.lock') });
  const open = expect.stringContaining('yarn.lock');
  expect(await stop(again)).toEqual({ ...SILENT, systemMessage: open });
  world.write({ 'a.js': 'edit\n' });
  expect(await stop()).toEqual({ sent: expect.not.stringContaining(TOKEN), systemMessage: open });
  world.commit({ 'yarn.lock': null });
  expect(await stop()).toEqual({ ...SILENT, decision: 'block', reason: expect.stringContaining('git history') });
  world.git('reset', '--soft', 'HEAD~2');
  expect(await stop(again)).toEqual(SILENT);
});

test.concurrent('in an outage a new credential blocks, and an open blocker is named until it is dismissed', async () => {
  const { world, partner, stop } = await gateWorld();
  world.write({ 'alpha.js': 'BUG alpha\n' });
  const { findings } = (await world.run(['review', '--json'])).json;
  await stop();
  partner.script = QUOTA;
  world.write({ 'b.js': 'edit\n' });
  await stop(again);
  expect(await stop()).toEqual({ ...SILENT, systemMessage: expect.stringContaining('alpha') });
  await world.run(['dismiss', findings[0].id, '--reason', 'Intended.']);
  expect(await stop()).toEqual(SILENT);
  world.write({ 'b.js': `const token = '${TOKEN}';\n` });
  expect(await stop()).toEqual({ ...SILENT, decision: 'block', reason: expect.stringContaining('b.js') });
  expect(await stop(again)).toEqual({ ...SILENT, systemMessage: expect.stringContaining('b.js') });
});
