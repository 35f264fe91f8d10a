import * as z from 'zod/mini';
import { parseDuration } from '../../config/duration.ts';
import { count, option, required, string, text, time } from '../../config/option-kinds.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { cancelFile } from '../../store/owner.ts';
import { readRun, storedRuns } from '../../store/read.ts';
import { removeOlder } from '../../store/retention.ts';
import { placeOf, runPath } from '../../store/runs.ts';
import { saveText } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';
import { shown } from '../common/results.ts';
import { awaitRun } from './wait.ts';

const CANCEL_WAIT_MS = 10_000;

export const statusOptions = z.object({ id: text('One run'), limit: option(count, 'How many to list (default: 20)') });
export const resultOptions = z.object({
  id: text('The run (default: the newest one that was started here)', 'Default: the newest run in cwd'),
  wait: option(time, 'Wait up to this long, such as 5m. A run that has not ended exits 4'),
});
export const cancelOptions = z.object({ id: required(string, 'The run') });
export const purgeOptions = z.object({ olderThan: option(time, 'Only what is older than this, such as 7d') });

export function listRuns({ limit = 20 }: z.infer<typeof statusOptions>, { env }: Context): Result[] {
  const results: Result[] = [];
  for (const { result } of storedRuns(env)) {
    if (results.push(shown(result)) >= limit) break;
  }
  return results;
}

/** Without an id: the newest review or question that was started in this repository or folder. */
export async function getResult({ id, wait }: z.infer<typeof resultOptions>, context: Context): Promise<Result> {
  const waitMs = wait === undefined ? 0 : parseDuration(wait, '--wait');
  return shown((await awaitRun(id ?? newestHere(context), waitMs, context)).result);
}

function newestHere(context: Context): string {
  const place = placeOf(context);
  for (const record of storedRuns(context.env)) {
    if (record.place === place && record.result.kind !== 'critique') return record.result.id;
  }
  throw new InputError(`No run was started in ${place}.`, 'no-run-here');
}

/** A run that has already ended stays as it is. */
export async function cancelRun(id: string, context: Context): Promise<Result> {
  const { env } = context;
  const running = readRun(env, id).result.status === 'running';
  if (running && !saveText(cancelFile(runPath(env, id)), '')) {
    throw new InputError(`${runPath(env, id)} cannot be written, so the run cannot be told to stop.`);
  }
  const { result } = await awaitRun(id, CANCEL_WAIT_MS, { ...context, onProgress: undefined });
  if (result.status === 'running')
    throw new InputError(`Run ${id} was told to stop, but has not yet. Look again shortly.`);
  return shown(result);
}

/** Removes stored runs, answers and ledgers, but nothing that a run still uses. */
export function purge({ olderThan }: z.infer<typeof purgeOptions>, { env }: Context) {
  const ageMs = parseDuration(olderThan ?? 0, '--older-than');
  const running = [...storedRuns(env)].flatMap(({ result }) => (result.status === 'running' ? result : []));
  const inUse = running.flatMap(({ id, kind }) => [
    runPath(env, id),
    statePath(env, kind === 'ask' ? 'sessions' : 'threads'),
  ]);
  // A gate's baseline is how it knows what is still unreviewed.
  return {
    removed: removeOlder(env, ageMs, [...inUse, statePath(env, 'gates')]),
    running: running.map(({ id }) => id),
  };
}
