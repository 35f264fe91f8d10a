import { groundSecrets } from '../../findings/ground.ts';
import { mergeFindings, rank } from '../../findings/merge.ts';
import { honourDismissals, reconcile } from '../../findings/reconcile.ts';
import { counts, verdictOf } from '../../findings/verdict.ts';
import type { Context } from '../../model/context.ts';
import type { Coverage, Finding, Result } from '../../model/result.ts';
import { withTree } from '../../repository/tree.ts';
import { allEnded, makePass, type Pass, seedOf, statusOf } from '../../review/member.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { revisionOf, summaryOf } from '../../review/revision.ts';
import type { Sitting } from '../../review/shard.ts';
import { degraded } from '../../reviewers/dispatch/degraded.ts';
import { Throttle } from '../../reviewers/dispatch/throttle.ts';
import { isIndependent } from '../../reviewers/host/authors.ts';
import { applyDismissals } from '../../store/dismissals.ts';
import { saveMaterial } from '../../store/material.ts';
import { recordRound } from '../../store/record-round.ts';
import { conversationFolder } from './conversation.ts';
import type { Plan } from './plan.ts';
import { cannotResume, RESTART_ADVICE } from './round.ts';
import { closedFiles, closeRound } from './thread.ts';

export async function performReview(plan: Plan, draft: Result, caller: Context): Promise<Result> {
  // What the partner is reading would tell the host where to look.
  const discreet: Context['onProgress'] = (progress) => progress.kind !== 'activity' && caller.onProgress?.(progress);
  const context = plan.options.blind ? { ...caller, onProgress: discreet } : caller;
  const { target } = plan;
  const stored = saveMaterial(context.env, draft.id, target);
  // A tool may stop when it cannot save its conversation, and a full disk still takes new folders.
  const folder = stored || plan.resumes ? conversationFolder(plan, draft.id, context.env) : undefined;

  const review = async (tree: Sitting['tree']): Promise<Result> => {
    const sitting: Sitting = { plan, tree, runId: draft.id, session: folder?.session, throttle: new Throttle() };
    const seats = plan.seats?.length ? plan.seats : [undefined];
    const passes = await allEnded(seats.map((seat) => makePass(sitting, context, seat)));
    const outcomes = passes.flatMap((pass) => pass.outcomes);
    const attempts = outcomes.flatMap((outcome) => outcome.attempts);
    const local = await groundSecrets(target.secrets, target, tree, seedOf(plan));
    const byShard = plan.shards.map((shard) => {
      const own = outcomes.filter((outcome) => outcome.shard === shard);
      return { shard, answer: own.find(({ answer }) => answer), confirmed: own.some(({ confirmed }) => confirmed) };
    });
    const answered = statusOf(byShard);
    const status = answered === 'reviewed' && target.incomplete?.length ? 'partial' : answered;
    const coverage = coverageOf(plan, byShard);
    const panel = plan.seats && passes.flatMap(({ member }) => member ?? []);
    if (status === 'degraded') {
      const findings = await openDuringOutage(plan, draft.id, local, context);
      return unanswered(plan, { ...draft, attempts, coverage, panel, findings }, passes);
    }

    const cached = attempts.every((attempt) => attempt.cached);
    const reported = [
      ...passes.reduce<Finding[]>((all, pass) => mergeFindings(all, pass.findings).findings, []),
      ...local,
    ];
    const closed = await closeRound(sitting, { reported, outcomes, coverage }, context.env);
    const findings = rank(applyDismissals(closed.findings, context.env));
    return {
      ...draft,
      ...(await revisionOf(passes, plan, tree, context)),
      status,
      verdict: verdictOf({ status, artifact: target.artifact, findings }),
      independent: isIndependent(plan.identity, closed.vendors),
      summary: summaryOf(passes),
      findings,
      coverage,
      attempts,
      panel,
      round: closed.round,
      notes: [...draft.notes, ...closed.notes],
      ...(cached && { cached }),
    };
  };
  return withTree({ ...target, maskedFiles: closedFiles(plan) }, context, review, folder?.tree).finally(
    folder?.dropIfUnused,
  );
}

/** A file is reviewed only when every part that holds some of it is confirmed. */
function coverageOf({ target }: Plan, shards: { shard: { files: string[] }; confirmed: boolean }[]): Coverage {
  const unconfirmed = new Set(shards.flatMap(({ shard, confirmed }) => (confirmed ? [] : shard.files)));
  for (const { path } of target.incomplete ?? []) unconfirmed.add(path);
  const paths = [...new Set([...target.files, ...(target.incomplete ?? [])].map(({ path }) => path))];
  return {
    reviewed: paths.filter((path) => !unconfirmed.has(path)),
    unconfirmed: paths.filter((path) => unconfirmed.has(path)),
    skipped: target.skipped,
  };
}

/** An outage settles nothing: what was open still is, and a credential that we found ourselves is remembered. */
async function openDuringOutage(plan: Plan, run: string, local: Finding[], { env }: Context): Promise<Finding[]> {
  const earlier = plan.ledger?.findings ?? [];
  const carried = reconcile(earlier, local, { rulings: [], standing: new Set(earlier.map(({ id }) => id)) });
  const open = honourDismissals(applyDismissals(carried, env), plan.dismissed).filter(counts);
  if (!plan.thread || local.length === 0) return rank(open);
  const findings = open.filter(({ origin }) => origin === 'local');
  return rank((await recordRound(env, { key: plan.thread, run, findings })).findings.filter(counts));
}

function unanswered(plan: Plan, draft: Result, passes: Pass[]): Result {
  const failures = passes.flatMap(({ outcomes }) => outcomes.flatMap((outcome) => outcome.failures));
  const nothing = { ...draft, coverage: { ...draft.coverage, reviewed: [] } };
  if (plan.resumes && failures.some(({ lostSession }) => lostSession)) {
    const { message: error } = cannotResume(`${plan.resumes.reviewer} no longer has it`);
    return { ...nothing, status: 'failed', error };
  }
  const notes = plan.resumes
    ? [...draft.notes, `Only ${plan.resumes.reviewer} holds this conversation. ${RESTART_ADVICE}`]
    : draft.notes;
  const brief = draft.brief ?? selfReviewBrief(plan.briefing);
  return degraded({ ...nothing, notes, brief }, draft.attempts, plan.chain, plan.settings);
}
