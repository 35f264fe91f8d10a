import { setTimeout as sleep } from 'node:timers/promises';
import { asResult, placeOf } from '@adv-review/core/jobs/lifecycle';
import { inLine } from '@adv-review/core/jobs/queue';
import { type Context, withDeadline } from '@adv-review/core/model/context';
import type { Result } from '@adv-review/core/model/result';
import { attend, ownerOf } from '@adv-review/core/store/owner';
import { findRun } from '@adv-review/core/store/read';
import { newRunId, runPath, saveRun } from '@adv-review/core/store/store';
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
  const attendance = attend(runPath(env, runId));
  const lasting = withDeadline({ ...context, runId, signal: call.site.context.signal }, attendance.cancelled);
  const starting = inLine(lasting, start).finally(attendance.stop);

  // Even a call that asks for no wait is told of bad input, or given its stored review.
  const patience = call.msLeft(Math.max(waitSeconds ?? 0, DEFAULT_WAIT_SECONDS));
  const started = await Promise.race([starting, sleep(patience, undefined, { signal, ref: false }).catch(() => {})]);
  if (started && started.status !== 'running') return started;
  if (!started) {
    // Fetching a pull request can take minutes. This server stands for the run until a worker does.
    const draft = await asResult(kind, lasting, async (draft) => ({ ...draft, target: 'still being read' }));
    if (!findRun(env, runId)) saveRun(env, { result: draft, place, owner: ownerOf(process.pid) });
    starting.then((result) => result.id || saveRun(env, { result: { ...result, id: runId }, place }));
  }
  context.onProgress?.({ kind: 'note', text: `Run ${runId} has started.` });
  return getResult({ id: runId, wait: `${call.msLeft(waitSeconds)}ms` }, context);
}
