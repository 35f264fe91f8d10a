import { setTimeout as sleep } from 'node:timers/promises';
import { loadSettings } from '../config/settings.ts';
import { type Context, InputError, withDeadline } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { detectHost } from '../reviewers/host/detect.ts';
import { refuseRecursion, sandboxBlock } from '../reviewers/installation/guards.ts';
import { ownerOf, startHeartbeat } from '../store/owner.ts';
import { findRun } from '../store/read.ts';
import { newRunId, placeOf, runPath } from '../store/runs.ts';
import { asResult, keepRefusal, newResult, saveRun } from '../workflows/common/results.ts';
import { getResult } from '../workflows/runs/manage.ts';
import { inLine, QUEUE_FULL } from './queue.ts';
import { type OptionsOf, runHere, type WorkflowName, workflowNamed } from './run.ts';
import { handToWorker } from './worker.ts';

/** Starts every run that may call a model. Never throws: bad input is a `failed` result with an `error`. */
export async function startRun<Name extends WorkflowName>(
  name: Name,
  options: OptionsOf<Name>,
  context: Context,
): Promise<Result> {
  const { env, ticket } = context;
  const background = 'background' in options && options.background;
  const result = await asResult(name, context, async () => {
    const workflow = workflowNamed(name);
    const begun = newResult(name, context.runId);
    const settings = loadSettings(options, env);
    refuseRecursion(env);
    const blocked = await sandboxBlock(env);
    if (blocked) {
      const { host } = await detectHost(settings.host, context);
      const brief = workflow.unansweredBrief(settings);
      return { ...begun, id: '', status: 'degraded', host, attempts: [blocked], brief };
    }

    const { job, facts, isInstant } = await workflow.prepare(options, settings, { ...context, runId: begun.id });
    const run = { name, job, begun: { ...begun, ...facts } };
    if (!background || (isInstant && ticket !== undefined)) return runHere(run, { ...context, ticket: undefined });
    if (ticket === null) throw new InputError(QUEUE_FULL, 'queue-full');
    return handToWorker(run, context);
  });
  return background ? keepRefusal(result, context) : result;
}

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
