import { supervise } from '@adv-review/core/dispatch/supervisor';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

const trouble = (outcome) => ({ kind: 'trouble', failure: { kind: 'failure', outcome, message: '' } });
const WORK = { kind: 'activity', doing: 'reading', working: true, step: true };
const watch = (waiting) =>
  supervise({ timeoutMs: 900_000, keepsSession: false, othersWait: async () => waiting, onActivity() {} });
const stoppedAfter = async (supervisor, ms) => {
  await vi.advanceTimersByTimeAsync(ms);
  return supervisor.stop.aborted;
};
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('while another candidate waits, the first sign of trouble ends the call', async () => {
  const supervisor = watch(true);
  supervisor.onSignal({ kind: 'activity', doing: 'writing', working: true });
  supervisor.onSignal(trouble('unavailable'));
  expect(await stoppedAfter(supervisor, 0)).toBe(true);
  expect(supervisor.close().outcome).toBe('unavailable');
});

test.for([
  ['is the last', false, []],
  ['has already worked', true, [WORK]],
])('a candidate that %s gets a minute for its retries', async ([, waiting, earlier]) => {
  const supervisor = watch(waiting);
  for (const signal of [...earlier, trouble('unavailable')]) supervisor.onSignal(signal);
  expect([await stoppedAfter(supervisor, 59_000), await stoppedAfter(supervisor, 1000)]).toEqual([false, true]);
});

test('a wrong key is not waited for', async () => {
  const supervisor = watch(false);
  supervisor.onSignal(trouble('auth'));
  expect(await stoppedAfter(supervisor, 5000)).toBe(true);
});

test('a tool that recovers runs on to the deadline', async () => {
  const supervisor = watch(false);
  for (const signal of [trouble('rate-limit'), WORK]) supervisor.onSignal(signal);
  expect([await stoppedAfter(supervisor, 899_000), await stoppedAfter(supervisor, 1000)]).toEqual([false, true]);
  expect(supervisor.close().outcome).toBe('timeout');
});
