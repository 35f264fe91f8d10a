import { rank } from '../../findings/merge.ts';
import { honourDismissals, reconcile } from '../../findings/reconcile.ts';
import { relocate } from '../../findings/relocate.ts';
import { counts } from '../../findings/verdict.ts';
import type { Coverage, Finding, Round } from '../../model/result.ts';
import type { LentTree } from '../../model/target.ts';
import type { CallOutcome } from '../../review/calls.ts';
import { rulingsOf } from '../../review/pipeline.ts';
import { applyDismissals } from '../../store/dismissals.ts';
import { type Ledger, PENDING_LEDGER } from '../../store/ledger.ts';
import { recordRound } from '../../store/record-round.ts';
import { runPath } from '../../store/runs.ts';
import { save } from '../../system/files.ts';
import type { RunContext } from '../common/workflow.ts';
import { conversationOf } from './conversation.ts';
import type { ReviewJob } from './plan.ts';
import { appliedAnswerIds, storedIds, wasApplied } from './stored-answer.ts';

const MOST_SETTLED = 100;

/** A file under review is masked anew each round, so only the others need remembering. */
export function closedFiles({ plan: { target }, ledger }: ReviewJob): string[] {
  const earlier = ledger?.maskedFiles.filter((path) => !target.files.some((file) => file.path === path)) ?? [];
  return [...new Set([...target.maskedFiles, ...earlier])];
}

interface RoundFacts {
  reported: Finding[];
  outcomes: CallOutcome[];
  coverage: Coverage;
}

interface ClosedRound {
  findings: Finding[];
  /** The vendors on whose reading the result rests, in this round or before it. */
  vendors: string[];
  round?: Round;
  notes: string[];
}

/** Joins this round's findings with the ledger's, and writes the ledger for the next. */
export async function closeRound(
  job: ReviewJob,
  facts: RoundFacts,
  tree: LentTree | null,
  { env, runId }: RunContext,
): Promise<ClosedRound> {
  const { plan, thread, ledger } = job;
  const { briefing } = plan;
  const answers = facts.outcomes.flatMap(({ success }) => success ?? []);
  const now = answers.map(({ attempt: { reviewer, vendor } }) => ({ reviewer, vendor }));
  const everyone = [...(briefing.mode === 'full' ? [] : (ledger?.readers ?? [])), ...now];
  const readers = [...new Map(everyone.map((reader) => [`${reader.reviewer} ${reader.vendor}`, reader])).values()];
  const vendors = readers.map(({ vendor }) => vendor);
  if (!thread)
    return { findings: honourDismissals(applyDismissals(facts.reported, env), job.dismissed), vendors, notes: [] };

  // Answers that the ledger has already heard are no new round, and change no finding's state.
  const isReplay = ledger && facts.outcomes.every((outcome) => wasApplied(job, outcome));
  const next: Ledger = isReplay
    ? { ...ledger, run: runId }
    : {
        ...(await carryForward(job, facts, tree, runId)),
        key: thread,
        run: runId,
        round: (ledger?.round ?? 0) + 1,
        state: plan.target.state,
        heard: [...new Set([...appliedAnswerIds(job), ...answers.flatMap(({ value }) => storedIds.get(value) ?? [])])],
        readers,
        maskedFiles: closedFiles(job),
        unconfirmed: facts.coverage.unconfirmed,
        conversation: conversationOf(job, runId, facts.outcomes),
      };
  next.findings = honourDismissals(next.findings, job.dismissed);
  const { findings, saved } = plan.sealed
    ? { findings: next.findings, saved: save(runPath(env, runId, PENDING_LEDGER), next) }
    : await recordRound(env, next);
  const notes = saved ? [] : ['The ledger could not be written, so the next round will not know of this one.'];
  return {
    findings: applyDismissals(findings, env),
    vendors,
    round: { number: next.round, mode: briefing.mode },
    notes,
  };
}

async function carryForward(job: ReviewJob, facts: RoundFacts, tree: LentTree | null, runId: string) {
  const known = [...(job.ledger?.findings ?? []), ...(job.ledger?.settled ?? [])];
  const { findings: earlier, standing } = await relocate(known, job.plan.target, tree);
  // An answer that has had its say may since have been overruled.
  const rulings = rulingsOf(
    facts.outcomes.map((outcome) => (wasApplied(job, outcome) ? { ...outcome, confirmed: false } : outcome)),
  );
  const evidence = { rulings, standing, echoes: cachedFindingIds(job, facts) };
  const all = reconcile(earlier, facts.reported, evidence);
  const wasSettled = ({ id, state }: Finding) =>
    state === 'fixed' && known.some((old) => old.id === id && old.state === 'fixed');
  const findings = all.filter((finding) => !wasSettled(finding));
  const settled = all.filter(wasSettled).slice(0, MOST_SETTLED);
  const fixedBy = Object.fromEntries([
    ...settled.map(({ id }) => [id, job.ledger?.fixedBy[id] ?? '']),
    ...findings.filter(({ state }) => state === 'fixed').map(({ id }) => [id, runId]),
  ]);
  return { findings, settled, fixedBy };
}

function cachedFindingIds(job: ReviewJob, { reported, outcomes }: RoundFacts): Set<string> {
  const claims = outcomes.flatMap((outcome) =>
    outcome.success && !wasApplied(job, outcome) ? outcome.success.value.findings : [],
  );
  const isNews = ({ title }: { title: string }) => claims.some((claim) => claim.title === title);
  const echoes = reported.filter((each) => each.origin !== 'local' && ![each, ...(each.merged ?? [])].some(isNews));
  return new Set(echoes.map(({ id }) => id));
}

/** An outage settles nothing: what was open still is, and a credential that we found ourselves is remembered. */
export async function openDuringOutage(
  job: ReviewJob,
  found: Finding[],
  { env, runId }: RunContext,
): Promise<Finding[]> {
  const earlier = job.ledger?.findings ?? [];
  const carried = reconcile(earlier, found, { rulings: [], standing: new Set(earlier.map(({ id }) => id)) });
  const open = honourDismissals(applyDismissals(carried, env), job.dismissed).filter(counts);
  if (!job.thread || found.length === 0) return rank(open);
  const findings = open.filter(({ origin }) => origin === 'local');
  return rank((await recordRound(env, { key: job.thread, run: runId, findings })).findings.filter(counts));
}
