import { existsSync } from 'node:fs';
import type { Conversation } from '../../model/conversation.ts';
import type { CallOutcome } from '../../review/calls.ts';
import { PENDING_LEDGER, readLedger, threadPath } from '../../store/ledger.ts';
import { runPath } from '../../store/runs.ts';
import { makeFolder, remove } from '../../system/files.ts';
import type { RunContext } from '../common/workflow.ts';
import type { ReviewJob } from './plan.ts';

const isOneConversation = ({ plan }: ReviewJob): boolean => plan.parts.length <= 1 && !plan.panel;

/** Where a review that is one conversation keeps it. The snapshot's path must be the same in every round. */
export function conversationFolder(job: ReviewJob, { env, runId }: RunContext) {
  const { thread, resumes } = job;
  if (!thread || !isOneConversation(job)) return undefined;
  const path = (...parts: string[]) => threadPath(env, thread, resumes?.run ?? runId, ...parts);
  if (!makeFolder(path('session')) && !resumes) return undefined;
  return {
    tree: path('tree'),
    conversation: { folder: path('session'), resume: resumes?.session },
    dropIfUnused() {
      const kept =
        resumes ||
        existsSync(runPath(env, runId, PENDING_LEDGER)) ||
        readLedger(env, thread)?.conversation?.run === runId;
      if (!kept) remove(path());
    },
  };
}

/** The conversation that the next follow-up can resume, if this round was one. */
export function conversationOf(job: ReviewJob, runId: string, [outcome]: CallOutcome[]): Conversation | undefined {
  const { resumes } = job;
  if (!isOneConversation(job) || !outcome?.success?.answer.conversationId) return resumes;
  const { reviewer, model, effort } = outcome.success.candidate;
  const efforts = model.efforts && [...model.efforts];
  return {
    run: resumes?.run ?? runId,
    reviewer: reviewer.name,
    model: { ...model, efforts },
    effort,
    session: outcome.success.answer.conversationId,
  };
}
