// What a review does to the findings that were open before it.

import { isReproduced } from '../../findings/verdict.ts';
import type { Ruling } from '../../review/pipeline.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import { describeFix, isRewrittenBy } from '../../store/ledger/fixes.ts';
import type { FileEdits, Step, TrackedFinding } from '../../store/ledger/records.ts';
import type { Standing } from '../../store/ledger/standing.ts';
import type { OpenTarget } from './assess.ts';

const MOST_HEARINGS = 20;

/** The edits since a finding was last raised, which are what can have fixed it. */
export function laterEdits(
  { ledger }: OpenTarget,
  { steps }: Covered,
  { origin }: Standing,
  own: FileEdits[],
): FileEdits[] {
  return [...steps.flatMap(({ id, at }) => (at > origin.at ? ledger.editsOf(id) : [])), ...own];
}

/** What changes in a finding that reviewers were asked about, given what they said and who they are. */
export async function applyRulings(
  open: OpenTarget,
  earlier: Covered,
  standing: Standing,
  { step, edits, rulings }: { step: Step; edits: FileEdits[]; rulings: Ruling[] },
  isQuoted: boolean,
): Promise<Partial<TrackedFinding>> {
  const { ledger, view } = open;
  const { tracked, origin } = standing;
  const { finding, finders, fixes, upheld, carriedBy, heardAfter = [] } = tracked;
  const said = rulings.filter(({ id }) => id === finding.id);
  const isStranger = (vendor: string) => !step.authors.includes(vendor) || step.authorsMayConfirm;
  const isOwn = (vendor: string) => finding.origin !== 'cross-validated' && finders.join() === vendor;
  const mayClose = (vendor: string) => isStranger(vendor) || isOwn(vendor);
  const latest = (step.files.length === 0 && earlier.steps.at(-1)) || step;
  const heard = { heardAfter: [...heardAfter, latest.id].slice(-MOST_HEARINGS) };
  if (said.some(({ state }) => state === 'open'))
    return { ...heard, upheld: { at: Date.now(), content: view.content } };
  const unchanged = said.some(({ vendor }) => mayClose(vendor)) ? heard : {};
  if (isReproduced(tracked)) return unchanged;

  const isFinder = (vendor: string) => finders.length === 0 || finders.includes(vendor);
  const withdrawal = said.find(
    ({ state, vendor, reason }) => state === 'withdrawn' && reason && isFinder(vendor) && mayClose(vendor),
  );
  if (withdrawal && (upheld?.at ?? 0) <= step.at) return { withdrawn: { step: step.id, reason: withdrawal.reason } };

  const word = said.find(({ state, vendor }) => state === 'fixed' && mayClose(vendor));
  const last = fixes.findLast((fix) => view.isOnBranch(fix) || earlier.steps.some(({ id }) => id === fix.step));
  const isRead = step.files.length > 0 && step.files.every(({ by }) => by.some(isStranger));
  // While the faulty line may be there, only a reviewer can tell whether what guards it still does.
  const isLineGone = tracked.quoted.length > 0 && !isQuoted && !carriedBy?.length;
  const stands =
    last &&
    isRead &&
    isLineGone &&
    last.at > Math.max(origin.at, upheld?.at ?? 0) &&
    (await isRewrittenBy(last, edits, view));
  const ground = word
    ? { step: step.id, reason: word.reason }
    : stands
      ? { step: last.step, reason: last.reason }
      : undefined;
  const fix = ground && (await describeFix(ledger, tracked, origin, laterEdits(open, earlier, standing, edits), view));
  return ground && fix
    ? { fixes: [...fixes, { ...ground, ...fix, branch: step.branch, at: step.at, content: view.content }] }
    : unchanged;
}
