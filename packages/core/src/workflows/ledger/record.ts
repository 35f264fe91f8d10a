// Joins what a run found to the ledger. Runs overlap, and a blind one is filed late, so nothing is ever put over it.
import * as z from 'zod/mini';
import { rank } from '../../findings/merge.ts';
import { honourDismissals, pairUp, restated } from '../../findings/reconcile.ts';
import { counts, isClosed } from '../../findings/verdict.ts';
import type { Finding } from '../../model/result.ts';
import { findingSchema } from '../../model/result-schema.ts';
import { applyDismissals, dismissedIn, settleCredentials } from '../../store/dismissals.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import { citedMarks, shareIn } from '../../store/ledger/marks.ts';
import {
  type Edit,
  editsSchema,
  type FileEdits,
  type Step,
  stepSchema,
  type TrackedFinding,
} from '../../store/ledger/records.ts';
import type { Standing } from '../../store/ledger/standing.ts';
import type { TargetView } from '../../store/ledger/view.ts';
import { coverageOf, type Demands, findingsIn, type Known, type OpenTarget } from './assess.ts';
import { applyRulings } from './rulings.ts';

const MOST_CARRIERS = 10;
const SHARE_CARRIED = 1 / 3;
const REMOVED = 'It is no longer in the file. If a commit held it, rewrite that commit and rotate the credential.';

export const reportSchema = z.object({
  step: stepSchema,
  edits: editsSchema.shape.files,
  /** From the reviewers, and the credentials that the target adds. */
  found: z.array(findingSchema),
  /** The open findings that a reviewer read about, and what was said of them. */
  asked: z.array(z.string()),
  /** Findings that `found` has been compared with already. */
  compared: z.optional(z.array(z.string())),
  rulings: z.array(
    z.object({ id: z.string(), state: z.enum(['open', 'fixed', 'withdrawn']), reason: z.string(), vendor: z.string() }),
  ),
});

/** What one run has to tell the ledger. */
export type Report = z.infer<typeof reportSchema>;

/** Returns the target's coverage and findings as they then stand. */
export function record(
  open: OpenTarget,
  report: Report,
  demands: Demands,
): Promise<{ covered: Covered; findings: Finding[] }> {
  const { ledger, view } = open;
  // What a reviewer finds with no new material before it is about the whole target.
  const isOfWhole = report.step.files.length === 0 && report.found.some(({ origin }) => origin !== 'local');
  const { step, edits } = isOfWhole ? { step: overWhole(report.step, view), edits: view.edits } : report;
  return ledger.update(async () => {
    const earlier = await coverageOf(open, demands);
    const known = await findingsIn(open, earlier);
    const found = recognise(open, known, report);
    const changed = new Map<string, TrackedFinding>();
    const upheld = { at: Date.now(), content: view.content };

    for (const finding of found) {
      const before = known.findings.find(({ id }) => id === finding.id);
      // The scan finds a credential each time. That is no news.
      if (finding.origin === 'local' && before && !isClosed(before) && before.state !== 'inherited') continue;
      const { withdrawn: _withdrawn, ...tracked } = ledger.findFinding(finding.id) ?? {
        steps: [],
        finders: [],
        fixes: [],
        withdrawn: undefined,
      };
      const added = view.changed.get(finding.file ?? '')?.after;
      const finders = step.reviewers.flatMap(({ reviewer, vendor }) =>
        finding.reviewers.includes(reviewer) ? vendor : [],
      );
      changed.set(finding.id, {
        ...tracked,
        // Raised again after its test had passed, it is about something that the test does not show.
        ...(before && isClosed(before) && { proof: undefined, proved: undefined }),
        finding,
        steps: [...new Set([...tracked.steps, step.id])],
        quoted: citedMarks(finding).filter((mark) => added?.has(mark)),
        finders: [...new Set([...tracked.finders, ...(finding.origin === 'host-only' ? [] : finders)])],
        upheld,
      });
    }
    for (const standing of known.standings.filter(({ state }) => state === 'open' || state === 'inherited')) {
      const { tracked } = standing;
      const { id, origin } = tracked.finding;
      if (found.some((finding) => finding.id === id)) continue;
      if (origin === 'local' && (!known.quoted.has(id) || isReplaced(tracked.finding, found))) {
        const fix = {
          step: step.id,
          branch: step.branch,
          at: step.at,
          content: view.content,
          reason: REMOVED,
          lost: [],
          gained: [],
          faulty: [],
        };
        changed.set(id, { ...tracked, fixes: [...tracked.fixes, fix] });
      } else if (report.asked.includes(id)) {
        const isQuoted = known.quoted.has(id);
        const ruled = await applyRulings(open, earlier, standing, report, isQuoted);
        const isCarried = standing.state === 'open' && !('fixes' in ruled) && carries(open, report, standing, isQuoted);
        changed.set(id, {
          ...tracked,
          ...ruled,
          askedAt: step.at,
          ...(isCarried && { carriedBy: [...(tracked.carriedBy ?? []), step.id].slice(-MOST_CARRIERS) }),
        });
      }
    }
    if (step.files.length > 0 || changed.size > 0) ledger.add(step, edits, [...changed.values()]);

    const covered = await coverageOf(open, demands);
    const now = await findingsIn(open, covered, [step.id]);
    return {
      covered,
      findings: shownOf(
        now,
        found,
        step.files.length > 0 || report.asked.length > 0 ? step : (covered.steps.at(-1) ?? step),
        step,
      ),
    };
  });
}

/** Another credential on a line reads the same once it is masked. */
const isReplaced = ({ origin, file, quote }: Finding, found: Finding[]) =>
  origin === 'local' && found.some((each) => each.origin === origin && each.file === file && each.quote === quote);

/** It covers nothing, and says nothing about who wrote what. */
function overWhole(step: Step, { change }: TargetView): Step {
  const files = change.files.map(({ path, from, to, rules }) => ({ path, from, to, rules, by: [] }));
  return { ...step, authorship: 'unknown', files };
}

/** Whether a step may have rewritten a finding's lines, or brings them again, as after a move or a cherry-pick. */
function carries(
  { ledger, view }: OpenTarget,
  { step, edits }: Report,
  standing: Standing,
  isQuoted: boolean,
): boolean {
  const { finding, quoted } = standing.tracked;
  const marksIn = (files: FileEdits[], side: keyof Edit) =>
    files.flatMap(({ edits }) => edits.flatMap((edit) => edit[side]));
  const own = quoted.length > 0 ? quoted : marksIn(ledger.originOf(standing.origin.id).edits, 'after');
  const paths = finding.file === null ? standing.origin.files.map(({ path }) => path) : [finding.file];
  const isInFile = step.files.some(({ path }) => paths.some((each) => [each, view.pathNow(each)].includes(path)));
  if (isInFile && !isQuoted) return true;
  // A document is sent whole, so each of its steps brings every line.
  return !view.isDocument && shareIn(own, new Set(marksIn(edits, 'after'))) >= SHARE_CARRIED;
}

/** What was found, where each that the ledger knows in other words has taken its id. */
export function recognise(
  { target, env }: OpenTarget,
  known: Known,
  { found, rulings, compared = [] }: Pick<Report, 'found' | 'rulings' | 'compared'>,
): Finding[] {
  if (found.length === 0) return [];
  const pairs = pairUp(
    known.findings.filter(({ id }) => !compared.includes(id) || found.some((each) => each.id === id)),
    found,
    { rulings, standing: known.quoted },
  );
  const again = new Map(
    [...pairs].map(([before, now]) => [now, compared.includes(now.id) ? now : restated(before, now)]),
  );
  const dismissed = again.size < found.length ? dismissedIn(target.root, env) : [];
  const named = found.flatMap((finding) => again.get(finding) ?? honourDismissals([finding], dismissed));
  return settleCredentials(applyDismissals(named, env), target.root, env);
}

/** A report lists what counts, what the user has dismissed, and what its `latest` step closed. */
export function shownOf(
  { findings, standings, quoted }: Known,
  found: Finding[],
  latest?: Step,
  own = latest,
): Finding[] {
  const byId = new Map(standings.map((standing) => [standing.tracked.finding.id, standing]));
  const credentials = found.filter(({ origin }) => origin === 'local');
  const isLatest = (step: string | undefined) => step !== undefined && (step === latest?.id || step === own?.id);
  const shown = findings.flatMap((finding): Finding | [] => {
    const { tracked, fix } = byId.get(finding.id) as Standing;
    if (credentials.some(({ id }) => id === finding.id) || isReplaced(finding, credentials)) return [];
    if (isClosed(finding)) return isLatest(tracked.withdrawn?.step) || isLatest(fix?.step) ? finding : [];
    // The scan did not report it, so the target does not add it.
    if (finding.origin === 'local')
      return !quoted.has(finding.id) ? [] : counts(finding) ? { ...finding, state: 'inherited' } : finding;
    return counts(finding) && isLatest(tracked.steps[0]) && tracked.askedAt === undefined
      ? { ...finding, state: 'new' }
      : finding;
  });
  return rank([...shown, ...credentials]);
}
