// One report for a run that reviews more than once.
import { rank } from '../../findings/merge.ts';
import { counts, isClosed, verdictOf } from '../../findings/verdict.ts';
import type { Finding } from '../../model/result.ts';
import type { Outcome } from '../common/workflow.ts';

/** The outcome with these findings and their verdict. `more` adds to what it has. */
export function withFindings(
  outcome: Outcome,
  findings: Finding[],
  more: Pick<Outcome, 'attempts' | 'notes'>,
): Outcome {
  return {
    ...outcome,
    findings: rank(findings),
    verdict: verdictOf({ ...outcome, artifact: 'code', findings }),
    attempts: [...(outcome.attempts ?? []), ...(more.attempts ?? [])],
    notes: [...new Set([...(outcome.notes ?? []), ...(more.notes ?? [])])],
  };
}

/** The later findings, and those that only the earlier review lists: what it closed, and credentials in other files. */
export function followedBy({ findings: earlier = [] }: Outcome, { findings: later = [] }: Outcome): Finding[] {
  const byId = new Map(earlier.map((finding) => [finding.id, finding]));
  const isGone = ({ id }: Finding) => !later.some((finding) => finding.id === id);
  return [
    ...later.map(
      (each): Finding => (counts(each) && byId.get(each.id)?.state === 'new' ? { ...each, state: 'new' } : each),
    ),
    ...earlier.filter((finding) => isGone(finding) && (isClosed(finding) || finding.origin === 'local')),
  ];
}
