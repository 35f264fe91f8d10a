import { parseDuration } from '../../config/duration.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { readRun } from '../../store/read.ts';
import { asResult, shown } from '../common/results.ts';
import { type Filing, fileFindings, reveal } from '../ledger/filing.ts';
import { withStaleness } from '../ledger/stale.ts';
import { awaitRun } from '../runs/wait.ts';
import type { CrossValidateOptions } from './options.ts';

/** Seals the host's findings, waits for the partner, and merges the two. Never throws. */
export function crossValidate(options: CrossValidateOptions, context: Context): Promise<Result> {
  return asResult('review', context, async () => {
    const { env } = context;
    const { id } = options;
    const waitMs = options.wait === undefined ? Number.POSITIVE_INFINITY : parseDuration(options.wait, '--wait');
    if (readRun(env, id).result.kind !== 'review')
      throw new InputError(`Run ${id} is not a review, so it has no findings to compare.`);
    const filing = await fileFindings(options, context);
    const record = await awaitRun(id, waitMs, context);
    if (record.result.status !== 'running') {
      const merged = await reveal(record, corrected(filing, options), context);
      // The host has read the report, and pays for reading it again.
      const named = filing.partner ? [...(options.same ?? []), ...(options.distinct ?? [])].flat() : [];
      const changed = merged.findings.flatMap(({ id }) => (named.includes(id) ? id : []));
      return withStaleness({ ...merged, ...(changed.length > 0 && { corrected: changed }) }, context);
    }
    // The host has done its part, and needs neither the brief nor the path again.
    const { brief: _brief, findingsPath: _path, ...waiting } = shown(record.result);
    return {
      ...waiting,
      notes: [...waiting.notes, 'Your findings are sealed.'],
    };
  });
}

/** A later correction of a pair replaces an earlier one. */
function corrected(filing: Filing, { same = [], distinct = [] }: CrossValidateOptions): Filing {
  const stands = (old: string[]) => ![...same, ...distinct].some((pair) => pair.every((id) => old.includes(id)));
  return {
    ...filing,
    same: [...filing.same.filter(stands), ...same],
    distinct: [...filing.distinct.filter(stands), ...distinct],
  };
}
