import { setTimeout as sleep } from 'node:timers/promises';
import { inLine } from '@adv-review/core/jobs/queue';
import { type Context, withDeadline } from '@adv-review/core/model/context';
import type { Result } from '@adv-review/core/model/result';
import { ownerOf, startHeartbeat } from '@adv-review/core/store/owner';
import { findRun } from '@adv-review/core/store/read';
import { newRunId, placeOf, runPath } from '@adv-review/core/store/runs';
import { newResult, saveRun } from '@adv-review/core/workflows/common/results';
import { getResult } from '@adv-review/core/workflows/runs/manage';
import { type Call, DEFAULT_WAIT_SECONDS } from './call.ts';

interface Run {
  kind: Result['kind'];
  waitSeconds?: number;
  start(context: Context): Promise<Result>;
}

/**
 * Begins a background run in its turn, and waits a while for it to end. The request's end stops only the wait:
 * a client that gives up on its own timeout cancels in the same way as a user does.
 */
export async function startAndWait({ kind, waitSeconds, start }: Run, call: Call, context: Context): Promise<Result> {
  const { env, signal } = context;
  const runId = newRunId();
  const place = placeOf(context);
  const heartbeat = startHeartbeat(runPath(env, runId));
  const lasting = withDeadline({ ...context, runId, signal: call.site.context.signal }, heartbeat.cancelled);
  const starting = inLine(lasting, start).finally(heartbeat.stop);

  // Even a call that asks for no wait is told of bad input, or given its stored review.
  const patience = call.msLeft(Math.max(waitSeconds ?? 0, DEFAULT_WAIT_SECONDS));
  const started = await Promise.race([starting, sleep(patience, undefined, { signal, ref: false }).catch(() => {})]);
  if (started && started.status !== 'running') return started;
  if (!started) {
    // Fetching a pull request can take minutes. This server stands for the run until a worker does.
    const draft = { ...newResult(kind, runId), target: 'still being read' };
    if (!findRun(env, runId)) saveRun(env, { result: draft, place, owner: ownerOf(process.pid) });
    starting.then((result) => result.id || saveRun(env, { result: { ...result, id: runId }, place }));
  }
  context.onProgress?.({ kind: 'note', text: `Run ${runId} has started.` });
  return getResult({ id: runId, wait: `${call.msLeft(waitSeconds)}ms` }, context);
}
