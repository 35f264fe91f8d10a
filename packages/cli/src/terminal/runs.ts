import type { Result } from '@adv-review/core/model/result';
import { isSealed } from '@adv-review/core/model/result';
import { tally, wasAnswered } from '@adv-review/core/report/facts';
import { oneLine } from '@adv-review/core/system/controls';
import { duration } from '@adv-review/core/system/units';
import { alignColumns, truncated } from './layout.ts';

export function renderRuns(results: Result[], columns = Number.POSITIVE_INFINITY): string {
  if (results.length === 0) return 'No runs are stored.';
  const rows = results.map((result) => [
    result.id,
    result.status,
    isSealed(result) ? 'sealed' : (result.verdict ?? '-'),
    `${duration(Date.now() - Date.parse(result.startedAt))} ago`,
    oneLine(result.target),
  ]);
  const lines = alignColumns([['RUN', 'STATUS', 'VERDICT', 'STARTED', 'TARGET'], ...rows]).map((line) =>
    truncated(line, columns),
  );
  const [only] = results.length === 1 ? results : [];
  const detail = only?.error ?? (only?.verdict && wasAnswered(only) ? tally(only) : undefined);
  return [...lines, ...(detail ? ['', oneLine(detail)] : [])].join('\n');
}
