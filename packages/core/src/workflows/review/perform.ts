import { groundSecrets } from '../../findings/ground.ts';
import { rank } from '../../findings/merge.ts';
import { verdictOf } from '../../findings/verdict.ts';
import { withTree } from '../../material/tree/tree.ts';
import type { Context } from '../../model/context.ts';
import type { Coverage } from '../../model/result.ts';
import type { LentTree, Target } from '../../model/target.ts';
import type { CallReviewer } from '../../review/calls.ts';
import { runPipeline } from '../../review/pipeline.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { degraded } from '../../reviewers/dispatch/degraded.ts';
import { shareVendors } from '../../reviewers/dispatch/panel.ts';
import { Throttle } from '../../reviewers/dispatch/throttle.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { isIndependent } from '../../reviewers/host/authors.ts';
import { saveMaterial } from '../../store/material.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { conversationFolder } from './conversation.ts';
import { chainOfJob, type ReviewJob } from './plan.ts';
import { cannotResume, RESTART_ADVICE } from './round.ts';
import { keepAnswers, recallAnswer } from './stored-answer.ts';
import { closedFiles, closeRound, openDuringOutage } from './thread.ts';

export async function performReview(job: ReviewJob, caller: RunContext): Promise<Outcome> {
  const { plan, resumes } = job;
  const { target } = plan;
  // What the partner is reading would tell the host where to look.
  const discreet: Context['onProgress'] = (progress) => progress.kind !== 'activity' && caller.onProgress?.(progress);
  const context = plan.sealed ? { ...caller, onProgress: discreet } : caller;
  const stored = saveMaterial(context.env, context.runId, target);
  // A tool may stop when it cannot save its conversation, and a full disk still takes new folders.
  const folder = stored || resumes ? conversationFolder(job, context) : undefined;
  const chain = await chainOfJob(job, context);
  const [members, throttle] = [shareVendors(plan.panel ?? []), new Throttle()];
  const callReviewer: CallReviewer = async (task, call, isWhole) => {
    const member = members[call.member];
    const recalled = isWhole && (await recallAnswer(job, call, chain, context.env, member));
    return (
      recalled ||
      walk(chain, { ...task, conversation: isWhole ? folder?.conversation : undefined }, context, { member, throttle })
    );
  };

  const review = async (tree: LentTree | null): Promise<Outcome> => {
    const {
      outcomes,
      findings: found,
      unconfirmed,
      status: answered,
      ...said
    } = await runPipeline(plan, tree, callReviewer, context);
    const local = await groundSecrets(target.secrets, target, tree, plan.seed);
    const coverage = coverageOf(target, unconfirmed);
    if (answered === 'degraded') {
      const findings = await openDuringOutage(job, [...found, ...local], context);
      const nothing = { attempts: said.attempts, panel: said.panel, findings, coverage: { ...coverage, reviewed: [] } };
      if (resumes && outcomes.some(({ failures }) => failures.some(({ lostConversation }) => lostConversation))) {
        return { ...nothing, status: 'failed', error: cannotResume(`${resumes.reviewer} no longer has it`).message };
      }
      const outage = degraded(said.attempts, chain, job.settings);
      const held = resumes ? [`Only ${resumes.reviewer} holds this conversation. ${RESTART_ADVICE}`] : [];
      const brief = plan.sealed ? {} : { brief: selfReviewBrief(plan.briefing) };
      return { ...nothing, ...outage, ...brief, notes: [...held, ...outage.notes] };
    }

    keepAnswers(job, outcomes, context);
    const closed = await closeRound(job, { reported: [...found, ...local], outcomes, coverage }, tree, context);
    const findings = rank(closed.findings);
    const status = coverage.unconfirmed.length > 0 ? 'partial' : answered;
    return {
      ...said,
      status,
      verdict: verdictOf({ status, artifact: target.artifact, findings }),
      independent: isIndependent(job.identity, closed.vendors),
      findings,
      coverage,
      round: closed.round,
      notes: closed.notes,
      ...(said.attempts.every(({ cached }) => cached) && { cached: true }),
    };
  };
  return withTree({ ...target, maskedFiles: closedFiles(job) }, context, review, folder?.tree).finally(
    folder?.dropIfUnused,
  );
}

function coverageOf({ files, skipped, incomplete = [] }: Target, unread: string[]): Coverage {
  const unconfirmed = new Set([...unread, ...incomplete.map(({ path }) => path)]);
  const paths = [...new Set([...files, ...incomplete].map(({ path }) => path))];
  return {
    reviewed: paths.filter((path) => !unconfirmed.has(path)),
    unconfirmed: paths.filter((path) => unconfirmed.has(path)),
    skipped,
  };
}
