import type { Attempt, Coverage } from '../../model/result.ts';
import type { Target, TargetFile } from '../../model/target.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import { changedLines } from './unreviewed.ts';

/** For a result. `run` says what this run sent, and what of that nobody proved to have read. */
export function describeCoverage(
  { files, skipped, incomplete = [] }: Target,
  { uncovered }: Covered,
  run: { sent: TargetFile[]; unconfirmed: string[] } = { sent: [], unconfirmed: [] },
): Coverage {
  const open = new Set([...run.unconfirmed, ...[...uncovered, ...incomplete].map(({ path }) => path)]);
  for (const { path, oldPath } of files) if (oldPath && open.delete(oldPath)) open.add(path);
  const paths = [...new Set([...files.map(({ path }) => path), ...open])];
  const reviewed = paths.filter((path) => !open.has(path));
  const sent = new Set(run.sent.map(({ path }) => path));
  const earlier = {
    files: reviewed.filter((path) => !sent.has(path)),
    linesSent: changedLines(run.sent),
    lines: changedLines(files),
  };
  const sparedSome = earlier.files.length > 0 || earlier.linesSent !== earlier.lines;
  return { reviewed, unconfirmed: paths.filter((path) => open.has(path)), skipped, ...(sparedSome && { earlier }) };
}

/** Who confirmed the steps, as attempts that cost this run nothing. */
export function cachedAttempts({ steps }: Covered): Attempt[] {
  const reviewers = steps.flatMap((step) =>
    step.reviewers.map(({ effort: _effort, ...who }) => [JSON.stringify(who), who] as const),
  );
  return [...new Map(reviewers).values()].map((who) => ({ ...who, outcome: 'ok', ms: 0, usage: {}, cached: true }));
}
