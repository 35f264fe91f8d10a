// A post can be deleted, and a job can die before its ledger is saved. What the run said on the lines is still there.
import type { Comment } from '../../forges/forge.ts';
import { UNKNOWN_VERSION } from '../../model/change.ts';
import { findingSchema } from '../../model/result-schema.ts';
import type { Step } from '../../store/ledger/records.ts';
import type { Snapshot } from '../../store/ledger/snapshot.ts';
import { readMarker } from '../post/marker.ts';

/** The findings of our line comments after `since` that `known` lacks. They are open, and their steps cover nothing. */
export function recoverFindings(comments: Comment[], known: Snapshot, since: number): Snapshot {
  const recovered: Snapshot = { steps: [], findings: [] };
  for (const { id, body, isOurs, isOnLine, createdAt } of comments) {
    const { findings: [gist] = [], version } = (isOurs && isOnLine && createdAt > since && readMarker(body)) || {};
    const finding = findingSchema.safeParse({
      ...gist,
      ...{ impact: '', recommendation: '', confidence: 'medium', evidence: 'verified' },
      ...{ origin: 'external-only', reviewers: [], state: 'open' },
    }).data;
    // Its id will name a file.
    if (version === undefined || !finding?.file || !/^\w+$/.test(finding.id)) continue;
    if ([...known.findings, ...recovered.findings].some((each) => each.finding.id === finding.id)) continue;
    const step: Step = {
      ...{ id: `comment-${id}`, run: '', at: createdAt, branch: '' },
      ...{ authors: [], authorship: 'unknown', authorsMayConfirm: false, reviewers: [] },
      instructions: { stance: '', artifact: 'code' },
      files: [{ path: finding.file, from: UNKNOWN_VERSION, to: version, by: [], rules: '' }],
    };
    recovered.steps.push({ step, edits: [] });
    recovered.findings.push({ finding, steps: [step.id], quoted: [], finders: [], fixes: [] });
  }
  return recovered;
}
