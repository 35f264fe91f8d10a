import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { InputError } from '../model/context.ts';
import { resultSchema } from '../model/result-schema.ts';
import { load } from '../system/files.ts';
import { withDismissals } from './dismissals.ts';
import { isAlive, ownerSchema } from './owner.ts';
import { type RunRecord, runIds, runPath, startOf } from './runs.ts';

const recordSchema: z.ZodMiniType<RunRecord> = z.object({
  result: resultSchema,
  owner: z.optional(ownerSchema),
  place: z.string(),
});

/** A run as it stands now: one whose owner has died is `failed`, and later dismissals count. */
export function findRun(env: Env, id: string): RunRecord | undefined {
  const open = () => (startOf(id) === undefined ? undefined : load(runPath(env, id, 'run.json'), recordSchema));
  let record = open();
  if (record?.owner && !isAlive(record.owner, runPath(env, id))) {
    // It may have finished between the two looks.
    record = open();
    if (record?.owner) {
      const error = 'The process that owned this run was killed, or had no room to store its result. Run it again.';
      return { place: record.place, result: { ...record.result, status: 'failed', error } };
    }
  }
  return record && { ...record, result: withDismissals(record.result, env) };
}

export function readRun(env: Env, id: string): RunRecord {
  const record = findRun(env, id);
  if (record) return record;
  throw new InputError(`There is no run ${JSON.stringify(id)}.`, 'no-such-run');
}

/** The newest first. One that cannot be opened is passed over, and says why when it is asked for by id. */
export function* storedRuns(env: Env): Generator<RunRecord> {
  for (const id of runIds(env)) {
    try {
      const record = findRun(env, id);
      if (record) yield record;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}
