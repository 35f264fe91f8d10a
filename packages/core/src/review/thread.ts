import { existsSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import { reconcile } from '../findings/reconcile.ts';
import type { Coverage, Finding, Round } from '../result.ts';
import type { Conversation } from '../routing/conversation.ts';
import { makeFolder, remove, save } from '../runs/files.ts';
import { type Ledger, readLedger, saveLedger, threadPath } from '../runs/ledger.ts';
import { runPath } from '../runs/store.ts';
import { briefingFor, type Plan } from './plan.ts';
import type { ShardOutcome } from './shard.ts';

const MOST_SETTLED = 100;

/** A blind run's ledger waits here until the host has filed its findings. */
export const PENDING_LEDGER = 'ledger.json';

/** Where a review that is one conversation keeps it. The snapshot's path must be the same in every round. */
export function conversationFolder({ thread, shards, seats, resumes }: Plan, runId: string, env: Env) {
  if (!thread || shards.length > 1 || seats) return undefined;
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

interface RoundFacts {
  runId: string;
  fingerprint: string;
  asked: string[];
  /** The material and instructions are those of the last round. */
  repeats: boolean;
  cached: boolean;
  reported: Finding[];
  outcomes: ShardOutcome[];
  coverage: Coverage;
}

/** Joins this round's findings with the ledger's, and writes the ledger for the next. */
export function closeRound(
  plan: Plan,
  facts: RoundFacts,
  env: Env,
): { findings: Finding[]; round?: Round; notes: string[] } {
  const { thread, ledger } = plan;
  const { runId, reported, outcomes } = facts;
  if (!thread) return { findings: reported, notes: [] };

  const earlier = [...(ledger?.findings ?? []), ...(ledger?.settled ?? [])];
  const before = new Map(earlier.map((finding) => [finding.id, finding]));
  // Stored answers to the same question are the same round, and change no finding's state.
  const replay = facts.repeats && facts.cached ? ledger : undefined;
  const all = reconcile(earlier, reported, rulingsOf(plan, outcomes)).map((finding) =>
    replay && finding.state === 'open' ? (before.get(finding.id) ?? finding) : finding,
  );
  const wasSettled = ({ id, state }: Finding) =>
    state === 'fixed' && (replay ? replay.settled.some((old) => old.id === id) : before.get(id)?.state === 'fixed');
  const next: Ledger = {
    key: thread,
    run: runId,
    round: replay?.round ?? (ledger?.round ?? 0) + 1,
    fingerprint: facts.fingerprint,
    asked: facts.asked,
    unconfirmed: facts.coverage.unconfirmed,
    findings: all.filter((finding) => !wasSettled(finding)),
    settled: all.filter(wasSettled).slice(0, MOST_SETTLED),
    known: [...before.keys()],
    conversation: replay ? replay.conversation : conversationOf(plan, runId, outcomes),
  };
  const saved = plan.options.blind ? save(runPath(env, runId, PENDING_LEDGER), next) : saveLedger(env, next);
  const notes = saved ? [] : ['The ledger could not be written, so the next round will not know of this one.'];
  return { findings: next.findings, round: { number: next.round, mode: plan.briefing.mode }, notes };
}

/** A finding is fixed only on the word of a reviewer that was asked about it and read its whole part. */
function rulingsOf(plan: Plan, outcomes: ShardOutcome[]) {
  return outcomes.flatMap(({ shard, answer, confirmed }) => {
    const asked = new Set(briefingFor(plan, shard).open.map(({ id }) => id));
    return (answer?.reply.prior ?? []).filter(({ id, state }) => asked.has(id) && (confirmed || state === 'open'));
  });
}

function conversationOf(
  { resumes, shards, seats }: Plan,
  runId: string,
  [outcome]: ShardOutcome[],
): Conversation | undefined {
  if (shards.length > 1 || seats || !outcome?.answer?.session) return resumes;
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
