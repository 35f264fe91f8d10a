import { startAndWait } from '@adv-review/core/jobs/start-and-wait';
import { InputError } from '@adv-review/core/model/context';
import { asResult, newResult, saveRun } from '@adv-review/core/workflows/common/results';
import { cancelRun, getResult } from '@adv-review/core/workflows/runs/manage';
import { expect, test } from 'vitest';
import { answerCall } from '../../../packages/mcp/src/call.ts';
import { createWorld } from '../../support/index.ts';

const world = await createWorld();
const context = { env: world.env, cwd: world.project };
const site = { context };

/** A call whose run is still being prepared when `msLeft` is over or `signal` aborts. `finish` lets it go on. */
async function startSlowly(msLeft, signal?) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const start = (context) =>
    asResult('review', context, async () => {
      context.signal.addEventListener('abort', reject);
      await promise;
      const result = { ...newResult('review', context.runId), status: 'reviewed', verdict: 'SHIP' };
      return saveRun(context.env, { result, place: context.cwd });
    });
  const times = { beginBy: Date.now() + msLeft, endBy: Date.now() + msLeft };
  const reply = await startAndWait({ kind: 'review', start, ...times }, { ...context, signal }).catch(() => undefined);
  return { reply, finish: resolve, fail: reject };
}

test('no call waits until a client would give it up', async () => {
  const left = await answerCall(site, undefined, { mcpReq: {} }, async (call) => call.msLeft(7200));
  expect(left).toBeLessThanOrEqual(50_000);
});

test('a run that is slow to start has its id in time, and then ends, fails or is cancelled under it', async () => {
  const [ends, fails, waits] = [await startSlowly(0), await startSlowly(0), await startSlowly(0)];
  expect(ends.reply).toMatchObject({ status: 'running', verdict: null });
  ends.finish();
  fails.fail(new InputError('There is no such commit.'));
  const outcome = ({ reply: { id } }) => getResult({ id, wait: '30s' }, context);
  expect(await outcome(ends)).toMatchObject({ id: ends.reply.id, verdict: 'SHIP' });
  expect(await outcome(fails)).toMatchObject({ status: 'failed', error: 'There is no such commit.' });
  expect(await cancelRun(waits.reply.id, context)).toMatchObject({ status: 'cancelled' });
});

test('a request that is cancelled before its run has begun leaves that run as the newest', async () => {
  const { finish } = await startSlowly(60_000, AbortSignal.abort());
  expect(await getResult({}, context)).toMatchObject({ status: 'running' });
  finish();
  expect(await getResult({ wait: '30s' }, context)).toMatchObject({ verdict: 'SHIP' });
});
