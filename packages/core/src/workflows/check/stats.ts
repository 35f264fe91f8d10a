import { parseDuration } from '../../config/duration.ts';
import type { Context } from '../../model/context.ts';
import type { Finding } from '../../model/result.ts';
import { applyDismissals } from '../../store/dismissals.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { storedRuns } from '../../store/read.ts';
import { startOf } from '../../store/runs.ts';
import { shown } from '../common/results.ts';
import { lastKnown } from './findings.ts';

export interface ReviewerStats {
  reviewer: string;
  /** Those that failed included. A reviewer that is not installed made none. */
  calls: number;
  failed: number;
  ms: number;
  inputTokens: number;
  outputTokens: number;
  /** Null where its tool reports no cost. */
  costUsd: number | null;
  /** What it raised in that time, by how each has ended so far. */
  findings: Record<'open' | 'fixed' | 'withdrawn' | 'dismissed', number>;
}

/** What each reviewer has cost and found, over the stored runs of every repository. */
export function stats({ since }: { since?: string | number }, { env }: Context): ReviewerStats[] {
  const from = since === undefined ? 0 : Date.now() - parseDuration(since, '--since');
  const rows = new Map<string, ReviewerStats>();
  const rowOf = (reviewer: string) => {
    const findings = { open: 0, fixed: 0, withdrawn: 0, dismissed: 0 };
    const row = rows.get(reviewer) ?? {
      reviewer,
      calls: 0,
      failed: 0,
      ms: 0,
      inputTokens: 0,
      outputTokens: 0,
      costUsd: null,
      findings,
    };
    rows.set(reviewer, row);
    return row;
  };

  const raised = new Map<string, Finding>();
  for (const { result } of storedRuns(env)) {
    if ((startOf(result.id) ?? 0) < from) break;
    const { attempts, findings } = shown(result);
    for (const { reviewer, outcome, ms, usage } of attempts.filter(
      ({ cached, ms, outcome }) => !cached && (ms > 0 || outcome === 'ok'),
    )) {
      const row = rowOf(reviewer);
      row.calls++;
      row.failed += Number(outcome !== 'ok');
      row.ms += ms;
      row.inputTokens += usage.inputTokens ?? 0;
      row.outputTokens += usage.outputTokens ?? 0;
      if (usage.costUsd !== undefined) row.costUsd = (row.costUsd ?? 0) + usage.costUsd;
    }
    for (const finding of findings) if (!raised.has(finding.id)) raised.set(finding.id, finding);
  }

  // A ledger knows how a finding ended, and when it was first raised.
  for (const ledger of Ledger.all(env)) {
    for (const tracked of ledger.allFindings()) {
      if (ledger.originOf(tracked.steps[0] ?? '').step.at < from) raised.delete(tracked.finding.id);
      else raised.set(tracked.finding.id, lastKnown(tracked));
    }
  }
  for (const { reviewers, state } of applyDismissals([...raised.values()], env)) {
    for (const reviewer of reviewers)
      rowOf(reviewer).findings[state === 'new' || state === 'inherited' ? 'open' : state]++;
  }
  return [...rows.values()].sort((a, b) => b.calls - a.calls);
}
