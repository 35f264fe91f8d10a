import { finished } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { type Context, InputError } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { ownerOf } from '../store/owner.ts';
import { PROGRESS_LOG, progressWriter } from '../store/progress-log.ts';
import { placeOf, runPath } from '../store/runs.ts';
import { homeFolder } from '../system/folders.ts';
import { startProcess } from '../system/process.ts';
import { saveRun, shown } from '../workflows/common/results.ts';
import { passTicket } from './queue.ts';
import { type Run, runHere } from './run.ts';

interface Handover extends Pick<Context, 'cwd' | 'ticket'> {
  run: Run;
}

/** Hands a run to a worker that outlives this process. It goes by pipe, so none of it is left on disk. */
export async function handToWorker(run: Run, context: Context): Promise<Result> {
  const { env, cwd, ticket } = context;
  const { begun } = run;
  const entry = fileURLToPath(new URL('worker.cjs', import.meta.url));
  const worker = startProcess(process.execPath, [entry, begun.id], {
    env: { ...env, HOME: homeFolder(env) },
    cwd,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const { pid } = worker;
  if (pid === undefined) throw new Error((await worker).originalMessage);
  worker.unref();
  if (!saveRun(env, { result: begun, place: placeOf(context), owner: ownerOf(pid) })) {
    worker.kill('SIGKILL');
    throw new InputError(`${runPath(env, '')} cannot be written, so the result would be lost. Run in the foreground.`);
  }
  if (ticket) passTicket(env, ticket, pid, begun.id);
  await finished(worker.stdin.end(JSON.stringify({ run, cwd, ticket } satisfies Handover)), { readable: false });
  return shown(begun);
}

/** The worker's side. `handover` comes from the same build of this program. */
export async function work(handover: string, { env, signal }: Pick<Context, 'env' | 'signal'>): Promise<void> {
  const { run, cwd, ticket }: Handover = JSON.parse(handover);
  const onProgress = progressWriter(runPath(env, run.begun.id, PROGRESS_LOG));
  await runHere(run, { env, cwd, signal, onProgress, ticket });
}
