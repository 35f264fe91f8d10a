import { supervise } from '@adv-review/core/reviewers/dispatch/supervisor';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

const trouble = (outcome, more) => ({ kind: 'trouble', failure: { kind: 'failure', outcome, message: '' }, ...more });
const WORK = { kind: 'activity', doing: 'reading', working: true, step: true };
const watch = (waiting) =>
  supervise({ timeoutMs: 900_000, keepsConversation: false, othersWait: async () => waiting, onActivity() {} });
const stoppedAfter = async (supervisor, ms) => {
  await vi.advanceTimersByTimeAsync(ms);
  return supervisor.stop.aborted;
};
async function faultsUntilStopped(supervisor, outcome, everyMs) {
  for (let count = 1; ; count++) {
    supervisor.onSignal(trouble(outcome));
    if (await stoppedAfter(supervisor, everyMs)) return count;
  }
}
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
])('a candidate that %s is left once it has kept failing for a minute', async ([, waiting, earlier]) => {
  const supervisor = watch(waiting);
  for (const signal of earlier) supervisor.onSignal(signal);
  expect(await faultsUntilStopped(supervisor, 'unavailable', 10_000)).toBe(7);
});

test('a wrong key is not waited for', async () => {
  expect(await faultsUntilStopped(watch(false), 'auth', 1000)).toBe(4);
});

test.for([
  ['unavailable', 1, false],
  ['unavailable', 2, false],
  ['auth', 1, false],
  ['unavailable', 1, true],
  ['auth', 1, true],
])(
  'silence after a brief %s fault, %i of them, lasts to the deadline (others wait: %s)',
  async ([outcome, count, waiting]) => {
    const supervisor = watch(waiting);
    for (let fault = 0; fault < count; fault++) supervisor.onSignal(trouble(outcome, { brief: true }));
    expect([await stoppedAfter(supervisor, 899_000), await stoppedAfter(supervisor, 1000)]).toEqual([false, true]);
    expect(supervisor.close().outcome).toBe('timeout');
  },
);

test('while another candidate waits, a second brief fault ends the call, whatever was written between', async () => {
  const supervisor = watch(true);
  const cut = trouble('unavailable', { brief: true });
  for (const signal of [cut, { kind: 'activity', doing: 'writing', working: true }, cut]) supervisor.onSignal(signal);
  expect(await stoppedAfter(supervisor, 0)).toBe(true);
});

test('a tool that recovers runs on to the deadline', async () => {
  const supervisor = watch(false);
  for (const signal of [trouble('rate-limit'), WORK]) supervisor.onSignal(signal);
  expect([await stoppedAfter(supervisor, 899_000), await stoppedAfter(supervisor, 1000)]).toEqual([false, true]);
  expect(supervisor.close().outcome).toBe('timeout');
});
