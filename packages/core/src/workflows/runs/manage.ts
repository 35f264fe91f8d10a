import * as z from 'zod/mini';
import { parseDuration } from '../../config/duration.ts';
import { count, option, required, string, text, time } from '../../config/option-kinds.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { cancelFile } from '../../store/owner.ts';
import { readRun, storedRuns } from '../../store/read.ts';
import { placeOf, runPath, sameRepository } from '../../store/runs.ts';
import { saveText } from '../../system/files.ts';
import { shown } from '../common/results.ts';
import { withStaleness } from '../ledger/stale.ts';
import { awaitRun } from './wait.ts';

const CANCEL_WAIT_MS = 10_000;
/** How far back `status` looks for this repository's runs. */
const MOST_SEARCHED = 300;

export const statusOptions = z.object({ id: text('One run'), limit: option(count, 'How many to list (default: 20)') });
export const resultOptions = z.object({
  id: text('The run (default: the newest one that was started here)', 'Default: the newest run in cwd'),
  wait: option(time, 'Wait up to this long, such as 5m. A run that has not ended exits 4'),
});
export const cancelOptions = z.object({ id: required(string, 'The run') });

/** This repository's first, each group with its newest first. */
export function listRuns({ limit = 20 }: z.infer<typeof statusOptions>, context: Context): Result[] {
  const isHere = sameRepository(context);
  const [here, elsewhere]: [Result[], Result[]] = [[], []];
  for (const { result, place } of storedRuns(context.env)) {
    (isHere(place) ? here : elsewhere).push(shown(result));
    if (here.length >= limit || here.length + elsewhere.length >= Math.max(limit, MOST_SEARCHED)) break;
  }
  return [...here, ...elsewhere].slice(0, limit);
}

/** Without an id: the newest review or question that was started in this repository or folder. */
export async function getResult({ id, wait }: z.infer<typeof resultOptions>, context: Context): Promise<Result> {
  const waitMs = wait === undefined ? 0 : parseDuration(wait, '--wait');
  return withStaleness(shown((await awaitRun(id ?? newestHere(context), waitMs, context)).result), context);
}

export function newestHere(context: Context): string {
  const place = placeOf(context);
  for (const record of storedRuns(context.env)) {
    if (record.place === place && ['review', 'fix', 'ask'].includes(record.result.kind)) return record.result.id;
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
