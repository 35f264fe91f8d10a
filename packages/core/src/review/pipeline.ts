// Call, ground, merge, verdict. It is handed all that it needs, and stores nothing.
import { ground } from '../findings/ground.ts';
import { dropRepeats, mergeFindings } from '../findings/merge.ts';
import { pairUp } from '../findings/reconcile.ts';
import type { Reply } from '../findings/reply.ts';
import { counts, verdictOf } from '../findings/verdict.ts';
import type { Claim, Finding, PanelMember, Result } from '../model/result.ts';
import type { OpenRepository } from '../model/tools.ts';
import { groupBy } from '../system/collections.ts';
import { type CallOutcome, type CallReviewer, makeCalls } from './calls.ts';
import type { ReviewPlan } from './plan.ts';
import { revisionOf, summaryOf } from './revision.ts';

/** What the reviewers made of the material that they were sent. */
export interface Review
  extends Pick<Result, 'attempts' | 'panel' | 'summary' | 'revision' | 'revisionBy' | 'revisionApplies'> {
  status: PanelMember['status'];
  outcomes: CallOutcome[];
  /** All are `new`: what is known from earlier is the caller's to add. */
  findings: Finding[];
  /** The paths that no reviewer proved to have read whole. */
  unconfirmed: string[];
}

export async function runPipeline(
  plan: ReviewPlan,
  tree: OpenRepository | null,
  callReviewer: CallReviewer,
): Promise<Review> {
  const outcomes = await makeCalls(plan, tree, callReviewer);
  const panel: PanelMember[] = [];
  let findings: Finding[] = [];
  for (const [member, own] of groupBy(outcomes, ({ member }) => member)) {
    const first = plan.panel?.[member];
    const found = await findingsOf(own, plan, tree, plan.seed + (first?.vendor ?? ''));
    findings = mergeFindings(findings, found).findings;
    if (!first) continue;
    const { reviewer, vendor, model } = own.find(({ success }) => success)?.success?.attempt ?? first;
    const status = statusOf(own);
    const rulings = rulingsOf(own);
    const isClosed = ({ id }: Finding) =>
      rulings.some((each) => each.id === id) && !rulings.some((each) => each.id === id && each.state === 'open');
    const again = pairUp(plan.briefing.open, found, { rulings, standing: new Set() });
    const open = [
      ...found,
      ...plan.briefing.open.filter((earlier) => counts(earlier) && !again.has(earlier) && !isClosed(earlier)),
    ];
    const verdict = verdictOf({ status, artifact: plan.target.artifact, findings: open });
    const ms = Math.max(...own.map(({ attempts }) => attempts.reduce((sum, { ms }) => sum + ms, 0)));
    panel.push({ reviewer, vendor, model, status, verdict, findings: open.length, ms });
  }
  return {
    status: statusOf(outcomes),
    outcomes,
    findings,
    unconfirmed: unconfirmedIn(outcomes),
    attempts: outcomes.flatMap(({ attempts }) => attempts),
    panel: plan.panel && panel,
    summary: summaryOf(outcomes, plan),
    revisionBy: outcomes.find(({ success }) => success?.value.revision)?.success?.attempt.vendor,
    ...(await revisionOf(outcomes, plan, tree)),
  };
}

export type Ruling = Reply['prior'][number] & { vendor: string };

/** A finding is closed only on the word of a reviewer that was asked about it and read its whole part. */
export function rulingsOf(outcomes: CallOutcome[]): Ruling[] {
  return outcomes.flatMap(({ success, asked, confirmed }) => {
    const heeded = (success?.value.prior ?? []).filter(
      ({ id, state }) => asked.includes(id) && (confirmed || state === 'open'),
    );
    return heeded.map((ruling) => ({ ...ruling, vendor: success?.attempt.vendor ?? '' }));
  });
}

/** One member's. */
async function findingsOf(outcomes: CallOutcome[], plan: ReviewPlan, tree: OpenRepository | null, seed: string) {
  const found: Finding[] = [];
  const check = (claims: Claim[], reviewer: string) =>
    ground(claims, plan.target, tree, { origin: 'external-only', reviewer, seed });
  const answers = outcomes.flatMap(({ success }) => success ?? []);
  for (const [reviewer, own] of groupBy(answers, ({ attempt }) => attempt.reviewer)) {
    found.push(
      ...(await check(
        own.flatMap(({ value }) => value.findings),
        reviewer,
      )),
    );
  }
  // A reviewer that gave up may list its excuse as a finding. One that quotes the code is no excuse.
  const unfinished = await check(
    outcomes.flatMap((outcome) => outcome.unfinished),
    '',
  );
  const all = [...found, ...unfinished.filter(({ evidence }) => evidence !== 'unverified')];
  return outcomes.length > 1 || all.length > found.length ? dropRepeats(all) : all;
}

function statusOf(outcomes: CallOutcome[]): Review['status'] {
  if (!outcomes.some(({ success }) => success)) return 'degraded';
  return unconfirmedIn(outcomes).length > 0 ? 'partial' : 'reviewed';
}

/** A file is confirmed when, in every part that holds some of it, one member has returned all the receipts. */
export function unconfirmedIn(outcomes: CallOutcome[]): string[] {
  const paths = [...groupBy(outcomes, ({ part }) => part).values()].flatMap((ofPart) => {
    const missed = [...groupBy(ofPart, ({ member }) => member).values()].map((own) =>
      own.flatMap(({ confirmed, files }) => (confirmed ? [] : files)),
    );
    return missed.reduce((all, own) => all.filter((path) => own.includes(path)));
  });
  return [...new Set(paths)];
}
