import { setImmediate as nextTurn } from 'node:timers/promises';
import { ToolUse } from '@adv-review/core/reviewers/dispatch/tool-use';
import { Toolbox } from '@adv-review/core/reviewers/dispatch/toolbox';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.useRealTimers());

function toolboxOf(calls) {
  const controller = new AbortController();
  const signals = [];
  const tools = Object.entries(calls).map(([name, call]) => ({ name, isReadOnly: name === 'read', call }));
  const toolbox = new Toolbox(tools, { stop: controller.signal, onSignal: (signal) => signals.push(signal) });
  const many = (count, name) => Promise.all(Array.from({ length: count }, () => toolbox.call(name, {})));
  return { toolbox, many, signals, stop: () => controller.abort() };
}
const giving = (text) => async () => ({ text });
const answered = (results) => results.filter(({ isError }) => !isError).length;

test('a thousand calls end in an error that says to answer, and leave the edits their own share', async () => {
  const { toolbox, many } = toolboxOf({ read: giving('a'), edit: giving('Done.') });
  const results = await many(1000, 'read');
  expect(answered(results)).toBe(200);
  expect(results.at(-1).text).toMatch(/^.{0,120}give your answer now/);
  expect(toolbox.isSpent).toBe(false);
  expect(answered(await many(201, 'edit'))).toBe(200);
  expect(toolbox.isSpent).toBe(true);
});

test('reading stops before it would push the material out of the window', async () => {
  const { many } = toolboxOf({ read: giving('a'.repeat(20_000)) });
  expect(answered(await many(100, 'read'))).toSatisfy((count) => count >= 20 && count < 25);
});

test('a model that will not stop is stopped, by the count or by the clock', async () => {
  const failures = ({ signals }) => signals.filter(({ kind }) => kind === 'failure').length;
  const fast = toolboxOf({ read: giving('a') });
  await fast.many(2201, 'missing');
  expect(failures(fast)).toBe(1);

  vi.useFakeTimers({ toFake: ['Date'] });
  const slow = toolboxOf({ read: giving('a') });
  await slow.many(201, 'read');
  expect(failures(slow)).toBe(0);
  vi.advanceTimersByTime(121_000);
  await slow.many(1, 'read');
  expect(failures(slow)).toBe(1);
});

test('edits keep their order, and none begins or is still at work after the end', async () => {
  const log = [];
  const { toolbox, stop } = toolboxOf({
    async edit({ name }) {
      log.push(`${name} begins`);
      if (name === 'second') stop();
      await nextTurn();
      log.push(`${name} ends`);
      return { text: 'Done.' };
    },
  });
  for (const name of ['first', 'second', 'third']) void toolbox.call('edit', { name });
  await toolbox.settled();
  expect(log).toEqual(['first begins', 'first ends', 'second begins', 'second ends']);
});

test('tools that only ever failed were not there', () => {
  const use = new ToolUse({ command: 'codex' });
  expect(use.facts).toEqual({ access: 'tree' });
  use.add({ text: 'That failed: git', isError: true, isBroken: true });
  expect(use.facts).toMatchObject({ access: 'material', whyMaterial: expect.stringContaining('did not work') });
  use.add({ text: 'a', opened: 'a.js' });
  expect(use.facts).toEqual({ access: 'tree', read: ['a.js'] });
});
