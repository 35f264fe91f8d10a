import { dirname } from 'node:path';
import type { Call } from '@adv-review/adapters/types';
import { thresholdOf } from '../../config/settings.ts';
import { groundSecrets } from '../../findings/ground.ts';
import { counts, verdictOf } from '../../findings/verdict.ts';
import type { Context } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { openRepository } from '../../repository/open.ts';
import type { CallReviewer } from '../../review/calls.ts';
import { type Review, runPipeline } from '../../review/pipeline.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { conversationAfter, openConversation, whyLost } from '../../reviewers/conversation.ts';
import { degraded } from '../../reviewers/dispatch/degraded.ts';
import { shareVendors, Throttle, walk } from '../../reviewers/dispatch/walk.ts';
import type { Chain } from '../../reviewers/routing/chain.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import { saveMaterial } from '../../store/material.ts';
import { findRun } from '../../store/read.ts';
import { saveThread, threadKey, threadPath } from '../../store/rounds.ts';
import { remove } from '../../system/files.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { independenceOf } from '../ledger/assess.ts';
import { cachedAttempts, describeCoverage } from '../ledger/coverage.ts';
import { reopenTarget } from '../ledger/open.ts';
import { record } from '../ledger/record.ts';
import { keepReport } from '../ledger/sealed.ts';
import { hasMovedOn } from '../ledger/stale.ts';
import { cannotResume, chainOfJob, RESTART_ADVICE, type ReviewJob } from './plan.ts';
import { reportOf } from './step.ts';

export const UNSAVED = 'The ledger could not be written, so `check` and later reviews will not know of this one.';

/** Runs the pipeline on what is not covered, joins that to the ledger, and gives the verdict on the whole target. */
export async function performReview(job: ReviewJob, context: RunContext): Promise<Outcome> {
  const { plan, resumes, demands, later } = job;
  const { target } = plan;
  const { env, runId } = context;
  // A tool may stop when it cannot save its conversation, and a full disk still takes new folders.
  const isStored = !later && (saveMaterial(env, runId, target) || resumes);
  const key = later ? null : threadKey(target);
  const isOneConversation = key && isStored && plan.parts.length === 1 && !plan.panel;
  const held = isOneConversation
    ? openConversation(resumes, runId, (run) => threadPath(env, key, run, 'session'))
    : undefined;
  const chain = await chainOfJob(job, context);
  let isFolderKept = Boolean(resumes);
  try {
    const { outcomes, status, findings: found, unconfirmed, ...said } = await callReviewers(job, chain, held, context);
    const open = reopenTarget(target, job.seen, context);
    const credentials = await groundSecrets(target.secrets, target, open.tree, open.ledger.folder);
    const report = reportOf(job, outcomes, [...found, ...credentials], runId);
    const isOutage = status === 'degraded' && plan.calls.length > 0;
    open.ledger.isDraft = plan.sealed && !isOutage;
    const { covered, findings } = await record(open, report, demands);

    const only = held && outcomes.length === 1 ? outcomes[0]?.success : undefined;
    const conversation = (only && conversationAfter(resumes, runId, only)) ?? resumes;
    const thread = isOutage || plan.calls.length === 0 ? undefined : { round: job.round + 1, conversation };
    if (key && thread && !plan.sealed) saveThread(env, key, thread);
    isFolderKept ||= Boolean(thread?.conversation);
    if (!later) keepReport(context, runId, { report, seen: open.view.seen, demands, thread });

    const coverage = describeCoverage(target, covered, { sent: plan.sent, unconfirmed });
    if (isOutage) {
      return { ...unanswered(job, chain, { ...said, outcomes }, env), findings: findings.filter(counts), coverage };
    }
    const whole = coverage.unconfirmed.length > 0 ? 'partial' : 'reviewed';
    const threshold = thresholdOf(job.settings);
    return {
      ...(plan.calls.length > 0 ? said : earlierWords(covered, context)),
      status: whole,
      verdict: verdictOf({ status: whole, artifact: target.artifact, findings, threshold }),
      threshold,
      independent: independenceOf(
        { steps: [...covered.steps, ...(report.step.files.some(({ by }) => by.length > 0) ? [report.step] : [])] },
        demands,
      ),
      findings,
      coverage,
      ...(key && {
        round: {
          number: thread?.round ?? Math.max(job.round, 1),
          mode: plan.calls.length > 0 ? plan.briefing.mode : 'full',
        },
      }),
      ...(plan.calls.length > 0 && !later && (await hasMovedOn(runId, context)) && { stale: true }),
      notes: open.ledger.isSaved ? [] : [UNSAVED],
    };
  } finally {
    if (held && !isFolderKept) remove(dirname(held.folder));
  }
}

function callReviewers(
  { plan }: ReviewJob,
  chain: Chain,
  held: Call['conversation'],
  caller: Context,
): Promise<Review> {
  // What the partner is reading would tell the host where to look.
  const discreet: Context['onProgress'] = (progress) => progress.kind !== 'activity' && caller.onProgress?.(progress);
  const context = plan.sealed ? { ...caller, onProgress: discreet } : caller;
  const [members, throttle] = [shareVendors(plan.panel ?? []), new Throttle()];
  const callReviewer: CallReviewer = (task, { member }, isWhole) =>
    walk(chain, { ...task, conversation: isWhole ? held : undefined }, context, { member: members[member], throttle });
  return runPipeline(plan, openRepository(plan.target, context), callReviewer);
}

function unanswered(
  { plan, resumes, settings }: ReviewJob,
  chain: Chain,
  { attempts, panel, outcomes }: Pick<Review, 'attempts' | 'panel' | 'outcomes'>,
  env: Context['env'],
): Outcome {
  const lost = whyLost(
    resumes,
    outcomes.flatMap(({ failures }) => failures),
  );
  if (lost) return { attempts, status: 'failed', error: cannotResume(lost).message };
  const outage = degraded(attempts, chain, settings, env);
  const held = resumes ? [`Only ${resumes.reviewer} holds this conversation. ${RESTART_ADVICE}`] : [];
  return {
    ...outage,
    panel,
    ...(!plan.sealed && { brief: selfReviewBrief(plan.briefing) }),
    notes: [...held, ...outage.notes],
  };
}

/** Where everything was covered, who covered it, and what the last of them said. */
function earlierWords(covered: Covered, { env }: Context): Partial<Result> {
  const {
    summary = '',
    revision = null,
    revisionBy,
    revisionApplies,
    panel,
  } = findRun(env, covered.steps.at(-1)?.run ?? '')?.result ?? {};
  return { attempts: cachedAttempts(covered), cached: true, summary, revision, revisionBy, revisionApplies, panel };
}
