import { rank } from '../../findings/merge.ts';
import { counts, isClosed } from '../../findings/verdict.ts';
import type { Context } from '../../model/context.ts';
import type { Finding, Result } from '../../model/result.ts';
import { applyDismissals } from '../../store/dismissals.ts';
import { changeOfOldRun } from '../../store/ledger/migrate.ts';
import type { Step } from '../../store/ledger/records.ts';
import type { Material } from '../../store/material.ts';
import { startOf } from '../../store/runs.ts';
import type { Demands } from './assess.ts';
import { reopenTarget } from './open.ts';
import { record } from './record.ts';
import { joinSealedReport, readReport, unmarkSealed } from './sealed.ts';

/**
 * Gives the ledger the partner's report, if that was sealed, and then what the host adds. The host looked at the whole
 * target, so its findings are tied to all of it. Returns the findings of the merged report.
 */
export async function joinLedger(
  partner: Result,
  merged: Finding[],
  material: Material,
  context: Context,
): Promise<Finding[]> {
  const { id: run, artifact, author: authors, host } = partner;
  if (material.files.length === 0) return rank(applyDismissals(merged, context.env));
  const change = material.change ?? changeOfOldRun(material);
  const kept = readReport(context, run);
  const open = reopenTarget({ ...material, change }, kept?.seen ?? { versions: [], marks: [] }, context);
  await joinSealedReport(open.ledger, run, context);

  const instructions = { stance: '', artifact };
  const demands: Demands = kept?.demands ?? {
    instructions,
    efforts: {},
    identity: { host, authors, known: false, coAuthors: [] },
    named: [],
    readers: [],
  };
  const step: Step = {
    authors,
    reviewers: [],
    ...kept?.report.step,
    authorship: 'unknown',
    id: `${run}-host`,
    run,
    at: startOf(run) ?? 0,
    branch: change.branch,
    authorsMayConfirm: false,
    instructions,
    files: change.files.map(({ path, from, to, rules }) => ({ path, from, to, rules, by: [] })),
  };
  const isNews = (finding: Finding) =>
    !partner.findings.includes(finding) ||
    finding.origin === 'local' ||
    (!kept && counts(finding)) ||
    Boolean(open.ledger.findFinding(finding.id)?.steps.includes(step.id));
  // A correction can merge a finding that the host had filed apart, or part one from the partner's.
  const absorbed = new Set(merged.flatMap(({ merged = [] }) => merged.map(({ id }) => id)));
  await open.ledger.update(async () => open.ledger.forget([...absorbed], step.id));
  const found = merged.filter(isNews);
  const compared = partner.findings.filter((finding) => !isClosed(finding)).map(({ id }) => id);
  const report = {
    step: found.length > 0 ? step : { ...step, files: [] },
    edits: open.view.edits,
    found,
    compared,
    asked: [],
    rulings: [],
  };
  const { findings } = await record(open, report, demands);
  // Not before, or a `check` in between would pass without the host's findings.
  await unmarkSealed(open.ledger, run);

  const asMerged = (finding: Finding) => {
    const own = merged.find(({ id }) => id === finding.id);
    return own && counts(finding)
      ? {
          ...finding,
          state: counts(own) ? own.state : finding.state,
          origin: own.origin,
          reviewers: own.reviewers,
          merged: own.merged,
        }
      : finding;
  };
  const closed = merged.filter((finding) => !counts(finding) && !findings.some(({ id }) => id === finding.id));
  return rank([...findings.map(asMerged), ...closed]);
}
