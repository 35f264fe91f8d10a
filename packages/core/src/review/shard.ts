import { failure } from '@adv-review/adapters/common/failures';
import type { Answer, Call, Failure, Tree } from '@adv-review/adapters/types';
import type { Context } from '../context.ts';
import { digest } from '../digest.ts';
import type { Reading } from '../dispatch/turn.ts';
import { type Seat, walk } from '../dispatch/walk.ts';
import { type Reply, readReply } from '../findings/reply.ts';
import { replySchema } from '../findings/reply-schema.ts';
import type { Shard } from '../packing/index.ts';
import { SYSTEM_PROMPT } from '../prompts/instructions.ts';
import { repairPrompt, reviewPrompt } from '../prompts/review.ts';
import type { Attempt } from '../result.ts';
import type { Candidate } from '../routing/chain.ts';
import { storeAnswer, storedAnswer, wasAnswered } from '../runs/answers.ts';
import { briefingFor, type Plan } from './plan.ts';

/** What all the calls of one run share. */
export interface Sitting {
  plan: Plan;
  runId: string;
  tree: Tree | null;
  session?: Call['session'];
  /** The open findings that stored answers must have been asked about. */
  asked: string[];
}

export interface ShardOutcome {
  shard: Shard;
  attempts: Attempt[];
  failures: Failure[];
  /** Undefined when nobody answered. */
  answer?: { reply: Reply; attempt: Attempt; candidate: Candidate; session?: string };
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
  return reviewPrompt(briefingFor(plan, shard), access, material);
}

/** Names what a shard's answer rests on, but for the reviewer and the ledger. */
export function fingerprintOf({ briefing, target }: Plan, shard: Shard): string {
  return digest(
    target.root,
    target.state,
    reviewPrompt({ ...briefing, open: [], dismissed: [] }, 'tree', ''),
    shard.text,
  );
}

export async function reviewShard(
  sitting: Sitting,
  shard: Shard,
  lane: string,
  context: Context,
  seat?: Seat,
): Promise<ShardOutcome> {
  const { plan, tree, session } = sitting;
  const question = plan.briefing.mode === 'full' ? digest(fingerprintOf(plan, shard), sitting.asked) : undefined;
  const mayReuse = question && !plan.options.fresh && !plan.options.restart;
  const stored = mayReuse && (await recallAnswer(plan, shard, question, context, seat));
  if (stored) return stored;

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
  if (question && confirmed) {
    const { vendor, model, access } = attempt;
    const origin = { run: sitting.runId, blind: Boolean(plan.options.blind) };
    storeAnswer(context.env, question, candidate, { ...origin, reply: JSON.stringify(reply), vendor, model, access });
  }
  return {
    shard,
    attempts,
    failures,
    confirmed,
    answer: { reply, attempt, candidate, session: success.answer.session },
  };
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

async function recallAnswer(plan: Plan, shard: Shard, question: string, { env }: Context, seat?: Seat) {
  if (!wasAnswered(env, question)) return undefined;
  for await (const candidate of plan.chain.candidates) {
    const stored =
      seat?.isFree(candidate) !== false && storedAnswer(env, question, candidate, Boolean(plan.options.blind));
    // The model that really answered may be of a vendor that is an author this time.
    if (!stored || (stored.vendor !== candidate.model.vendor && plan.identity.authors.includes(stored.vendor)))
      continue;
    seat?.take(candidate);
    const reply = await readReply(stored.reply);
    if ('problem' in reply) continue;
    const { vendor, model, access } = stored;
    const attempt: Attempt = {
      reviewer: candidate.reviewer.name,
      vendor,
      model,
      access,
      outcome: 'ok',
      ms: 0,
      usage: {},
      cached: true,
    };
    return { shard, attempts: [attempt], failures: [], confirmed: true, answer: { reply, attempt, candidate } };
  }
  return undefined;
}
