import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { type Context, InputError } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { ownerOf } from '../store/owner.ts';
import { PROGRESS_LOG, progressWriter } from '../store/progress-log.ts';
import { runPath, saveRun, shown } from '../store/store.ts';
import { homeFolder } from '../system/folders.ts';
import type { AskJob } from '../workflows/ask/consult.ts';
import type { ReviewJob } from '../workflows/review/plan.ts';
import { placeOf, runHere } from './lifecycle.ts';
import { passTicket, QUEUE_FULL, whenCalled } from './queue.ts';

/** All that a worker needs. It has lost its ancestors, so the host is settled before it starts. */
type Job = ReviewJob | AskJob;

interface Handover {
  job: Job;
  draft: Result;
  cwd: string;
  ticket?: string;
}

/** Hands a run to a worker that outlives this process. The job goes by pipe, so none of it is left on disk. */
export async function runInBackground(job: Job, draft: Result, context: Context): Promise<Result> {
  const { env, cwd, ticket } = context;
  if (ticket !== undefined && job.kind === 'review') {
    const stored = await (await import('../review/replay.ts')).replay(job, draft, context);
    if (stored) return stored;
  }
  if (ticket === null) throw new InputError(QUEUE_FULL);
  const entry = fileURLToPath(new URL('worker.cjs', import.meta.url));
  const worker = spawn(process.execPath, [entry, draft.id], {
    env: { ...env, HOME: homeFolder(env) },
    cwd,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  await once(worker, 'spawn');
  worker.unref();
  if (!saveRun(env, { result: draft, place: placeOf(context), owner: ownerOf(worker.pid ?? 0) })) {
    worker.kill('SIGKILL');
    throw new InputError(`${runPath(env, '')} cannot be written, so the result would be lost. Run in the foreground.`);
  }
  if (ticket) passTicket(env, ticket, worker.pid ?? 0, draft.id);
  await finished(worker.stdin.end(JSON.stringify({ job, draft, cwd, ticket } satisfies Handover)), { readable: false });
  return shown(draft);
}

/** The worker's side. `handover` comes from the same build of this program. */
export async function work(handover: string, { env, signal }: Pick<Context, 'env' | 'signal'>): Promise<void> {
  const { job, draft, cwd, ticket }: Handover = JSON.parse(handover);
  const onProgress = progressWriter(runPath(env, draft.id, PROGRESS_LOG));
  await runHere(draft, { env, cwd, signal, onProgress, ticket }, (context) =>
    whenCalled(context, () => perform(job, draft, context)),
  );
}

async function perform(job: Job, draft: Result, context: Context): Promise<Result> {
  if (job.kind === 'ask') return (await import('../workflows/ask/perform.ts')).performAsk(job, draft, context);
  const [{ planReview }, { performReview }] = await Promise.all([
    import('../workflows/review/plan.ts'),
    import('../workflows/review/perform.ts'),
  ]);
  return performReview(await planReview(job, context), draft, context);
}
