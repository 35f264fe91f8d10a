import { failure } from '@adv-review/adapters/common/failures';
import type { Answer, Call, Failure, Tree } from '@adv-review/adapters/types';
import type { Context } from '../context.ts';
import type { Reading } from '../dispatch/turn.ts';
import { type Seat, walk } from '../dispatch/walk.ts';
import { type Reply, readReply } from '../findings/reply.ts';
import { replySchema } from '../findings/reply-schema.ts';
import type { Shard } from '../packing/index.ts';
import { SYSTEM_PROMPT } from '../prompts/instructions.ts';
import { repairPrompt, reviewPrompt } from '../prompts/review.ts';
import type { Attempt } from '../result.ts';
import type { Candidate } from '../routing/chain.ts';
import { briefingFor, type Plan } from './plan.ts';
import { keepAnswer, recallAnswer } from './stored-answer.ts';

/** What all the calls of one run share. */
export interface Sitting {
  plan: Plan;
  runId: string;
  tree: Tree | null;
  session?: Call['session'];
}

export interface ShardOutcome {
  shard: Shard;
  attempts: Attempt[];
  failures: Failure[];
  /** Undefined when nobody answered. */
  answer?: { reply: Reply; attempt: Attempt; candidate: Candidate; session?: string; storedAs?: string };
  /** Every receipt came back. */
  confirmed: boolean;
}

export async function promptFor(
  plan: Plan,
  shard: Shard,
  access: Attempt['access'],
  tree: Tree | null,
): Promise<string> {
  // A follow-up's reviewer has seen the surroundings, or has the findings to go by.
  const widen = access === 'material' && tree && plan.briefing.mode === 'full';
  const material = widen
    ? await (await import('../packing/surroundings.ts')).withSurroundings(shard, plan.sent, tree)
    : shard.text;
  const briefing = briefingFor(plan, shard);
  const { files } = plan.target;
  const unseen = briefing.open.filter(
    ({ file }) => briefing.mode === 'delta' || !files.some(({ path }) => path === file),
  );
  const code =
    unseen.length > 0 ? await (await import('./current-code.ts')).currentCode(unseen, files, tree) : undefined;
  return reviewPrompt({ ...briefing, code }, access, material);
}

export async function reviewShard(
  sitting: Sitting,
  shard: Shard,
  lane: string,
  context: Context,
  seat?: Seat,
): Promise<ShardOutcome> {
  const { plan, tree, session } = sitting;
  const stored = await recallAnswer(plan, shard, context.env, seat);
  if (stored) return { shard, attempts: [stored.attempt], failures: [], confirmed: true, answer: stored };

  const task = {
    lane,
    tree,
    session,
    system: SYSTEM_PROMPT,
    schema: replySchema(briefingFor(plan, shard).open.length > 0),
    timeoutMs: plan.settings.timeoutMs,
    prompt: (access: Attempt['access']) => promptFor(plan, shard, access, tree),
    read: (answer: Answer) => readAnswer(answer, shard, !plan.options.blind),
  };
  const { attempts, failures, success } = await walk(plan.chain, task, context, seat);
  if (!success) return { shard, attempts, failures, confirmed: false };

  const { value: reply, attempt, candidate } = success;
  const confirmed = receiptsReturned(reply, shard) === shard.receipts.length;
  const answer = { reply, attempt, candidate, session: success.answer.session };
  const storedAs = confirmed ? keepAnswer(sitting, shard, answer, context.env) : undefined;
  return { shard, attempts, failures, confirmed, answer: { ...answer, storedAs } };
}

function receiptsReturned(reply: Reply, shard: Shard): number {
  return shard.receipts.filter((receipt) => reply.receipts.includes(receipt)).length;
}

/** A failure is shown even while a run is sealed, so there it may not quote the reply. */
async function readAnswer({ text }: Answer, shard: Shard, mayQuote: boolean): Promise<Reading<Reply>> {
  const reply = await readReply(text);
  if ('problem' in reply) {
    const message = `The reply could not be read: ${reply.problem}.${mayQuote ? ` It began: ${text}` : ''}`;
    return { ...failure('invalid', message), repair: repairPrompt(reply.problem) };
  }
  if (reply.findings.length > 0 || receiptsReturned(reply, shard) > 0) return { kind: 'read', value: reply };
  return failure(
    'unread',
    `It returned no receipt and no finding, so it may not have read the material.${mayQuote ? ` It said: ${reply.summary}` : ''}`,
  );
}
