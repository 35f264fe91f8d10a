import { existsSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import type { ShardOutcome } from '../../review/shard.ts';
import type { Conversation } from '../../reviewers/routing/conversation.ts';
import { PENDING_LEDGER, readLedger, threadPath } from '../../store/ledger.ts';
import { runPath } from '../../store/store.ts';
import { makeFolder, remove } from '../../system/files.ts';
import type { Plan } from './plan.ts';

const isOneConversation = ({ shards, seats }: Plan): boolean => shards.length <= 1 && !seats;

/** Where a review that is one conversation keeps it. The snapshot's path must be the same in every round. */
export function conversationFolder(plan: Plan, runId: string, env: Env) {
  const { thread, resumes } = plan;
  if (!thread || !isOneConversation(plan)) return undefined;
  const path = (...parts: string[]) => threadPath(env, thread, resumes?.run ?? runId, ...parts);
  if (!makeFolder(path('session')) && !resumes) return undefined;
  return {
    tree: path('tree'),
    session: { folder: path('session'), resume: resumes?.session },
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
export function conversationOf(plan: Plan, runId: string, [outcome]: ShardOutcome[]): Conversation | undefined {
  const { resumes } = plan;
  if (!isOneConversation(plan) || !outcome?.answer?.session) return resumes;
  const { reviewer, model, effort } = outcome.answer.candidate;
  const efforts = model.efforts && [...model.efforts];
  return {
    run: resumes?.run ?? runId,
    reviewer: reviewer.name,
    model: { ...model, efforts },
    effort,
    session: outcome.answer.session,
  };
}
