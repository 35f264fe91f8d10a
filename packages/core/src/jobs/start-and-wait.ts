import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, withDeadline } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { ownerOf, startHeartbeat } from '../store/owner.ts';
import { findRun } from '../store/read.ts';
import { newRunId, placeOf, runPath } from '../store/runs.ts';
import { newResult, saveRun } from '../workflows/common/results.ts';
import { getResult } from '../workflows/runs/manage.ts';
import { inLine } from './queue.ts';

interface QueuedRun {
  kind: Result['kind'];
  start(context: Context): Promise<Result>;
  /** Ends the run while it is still in this process. The context's own signal ends only the wait. */
  signal?: AbortSignal;
  /** Until when to wait for it to begin, and to end, as times like `Date.now()`. */
  beginBy: number;
  endBy: number;
}

/** Begins a background run in its turn, and waits a while for it to end. */
export async function startAndWait(run: QueuedRun, context: Context): Promise<Result> {
  const { kind, start, signal, beginBy, endBy } = run;
  const { env } = context;
  const runId = newRunId();
  const place = placeOf(context);
  const msUntil = (time: number) => Math.max(0, Math.ceil(time - Date.now()));
  const heartbeat = startHeartbeat(runPath(env, runId));
  const lasting = withDeadline({ ...context, runId, signal }, heartbeat.cancelled);
  const starting = inLine(lasting, start).finally(heartbeat.stop);

  const patience = sleep(msUntil(beginBy), undefined, { signal: context.signal, ref: false }).catch(() => {});
  const started = await Promise.race([starting, patience]);
  if (started && started.status !== 'running') return started;
  if (!started) {
    // Fetching a pull request can take minutes. This process stands for the run until a worker does.
    const draft = { ...newResult(kind, runId), target: 'still being read' };
    if (!findRun(env, runId)) saveRun(env, { result: draft, place, owner: ownerOf(process.pid) });
    starting.then((result) => result.id || saveRun(env, { result: { ...result, id: runId }, place }));
  }
  context.onProgress?.({ kind: 'note', text: `Run ${runId} has started.` });
  return getResult({ id: runId, wait: `${msUntil(endBy)}ms` }, context);
}
