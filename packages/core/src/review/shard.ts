import type { Answer, Call, Failure, Tree } from '@adv-review/adapters/types';
import type { Reply } from '../findings/reply.ts';
import { replySchema } from '../findings/reply-schema.ts';
import { halve } from '../material/packing/halve.ts';
import type { Shard } from '../material/packing/index.ts';
import type { Context } from '../model/context.ts';
import type { Attempt, Claim } from '../model/result.ts';
import type { Throttle } from '../reviewers/dispatch/throttle.ts';
import { type Seat, walk } from '../reviewers/dispatch/walk.ts';
import type { Candidate } from '../reviewers/routing/chain.ts';
import { briefingFor, type Plan } from '../workflows/review/plan.ts';
import { keepAnswer, recallAnswer } from '../workflows/review/stored-answer.ts';
import { SYSTEM_PROMPT } from './prompts/instructions.ts';
import { reviewPrompt } from './prompts/review.ts';
import { readAnswer } from './read-answer.ts';

/** What all the calls of one run share. */
export interface Sitting {
  plan: Plan;
  runId: string;
  tree: Tree | null;
  session?: Call['session'];
  throttle: Throttle;
}

export interface ShardOutcome {
  shard: Shard;
  attempts: Attempt[];
  failures: Failure[];
  /** Undefined when nobody answered. */
  answer?: { reply: Reply; attempt: Attempt; candidate: Candidate; session?: string; storedAs?: string };
  /** What reviewers had found before they gave up. */
  unfinished?: Claim[];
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
    ? await (await import('../material/packing/surroundings.ts')).withSurroundings(shard, plan.sent, tree)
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
  const { plan, tree, session, throttle } = sitting;
  const stored = await recallAnswer(plan, shard, context.env, seat);
  if (stored) return { shard, attempts: [stored.attempt], failures: [], confirmed: true, answer: stored };

  const unfinished: Claim[] = [];
  const expected = {
    receipts: shard.receipts,
    mayQuote: !plan.options.blind,
    onUnfinished: (claims: Claim[]) => unfinished.push(...claims),
  };
  const task = {
    lane,
    tree,
    session,
    system: SYSTEM_PROMPT,
    schema: replySchema(briefingFor(plan, shard).open.length > 0),
    timeoutMs: plan.settings.timeoutMs,
    prompt: (access: Attempt['access']) => promptFor(plan, shard, access, tree),
    read: ({ text }: Answer, isRepair: boolean) => readAnswer(text, { ...expected, isRepair }),
  };
  const { attempts, failures, success } = await walk(plan.chain, task, context, { seat, throttle });
  const halves = !success && !plan.resumes && failures.some(({ tooLarge }) => tooLarge) ? halve(shard, plan.sent) : [];
  if (halves.length > 0 && plan.calls + halves.length - 1 <= plan.settings.maxCalls) {
    plan.calls += halves.length - 1;
    const smaller = {
      ...sitting,
      session: undefined,
      plan: Object.assign(Object.create(plan), { briefing: { ...plan.briefing, split: true } }),
    };
    const outcomes: ShardOutcome[] = [];
    for (const half of halves) outcomes.push(await reviewShard(smaller, half, lane, context, seat));
    const answers = outcomes.flatMap(({ answer }) => answer ?? []);
    const findings = answers.flatMap(({ reply }) => reply.findings);
    return {
      shard,
      attempts: [...attempts, ...outcomes.flatMap((outcome) => outcome.attempts)],
      failures,
      confirmed: outcomes.every(({ confirmed }) => confirmed),
      answer: answers[0] && { ...answers[0], reply: { ...answers[0].reply, findings }, storedAs: undefined },
    };
  }
  if (!success) return { shard, attempts, failures, unfinished, confirmed: false };

  const { value: reply, attempt, candidate } = success;
  const confirmed = receiptsReturned(reply, shard) === shard.receipts.length;
  const answer = { reply, attempt, candidate, session: success.answer.session };
  const storedAs = confirmed ? keepAnswer(sitting, shard, answer, context.env) : undefined;
  return { shard, attempts, failures, unfinished, confirmed, answer: { ...answer, storedAs } };
}

function receiptsReturned(reply: Reply, shard: Shard): number {
  return shard.receipts.filter((receipt) => reply.receipts.includes(receipt)).length;
}
