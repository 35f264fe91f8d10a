import type { Env } from '@adv-review/adapters/types';
import { readReply } from '../../findings/reply.ts';
import type { Shard } from '../../material/packing/index.ts';
import type { Attempt } from '../../model/result.ts';
import { reviewPrompt } from '../../review/prompts/review.ts';
import type { ShardOutcome, Sitting } from '../../review/shard.ts';
import type { Seat } from '../../reviewers/dispatch/walk.ts';
import { hasStoredAnswer, type StoredAnswer, storeAnswer, storedAnswer } from '../../store/answers.ts';
import { digest } from '../../system/digest.ts';
import { briefingFor, type Plan } from './plan.ts';

type ShardAnswer = NonNullable<ShardOutcome['answer']>;

/** Names what a shard's answer rests on, but for the reviewer and the ledger. */
export function questionOf({ briefing, target }: Plan, shard: Shard): string {
  return digest(
    target.root,
    target.state,
    reviewPrompt({ ...briefing, open: [], dismissed: [] }, 'tree', ''),
    shard.text,
  );
}

/** The stored answers that the ledger already holds the outcome of. */
export function heardBy(plan: Plan): string[] {
  return plan.ledger?.state === plan.target.state ? plan.ledger.heard : [];
}

export function wasHeard(plan: Plan, answer: ShardAnswer | undefined): boolean {
  return heardBy(plan).includes(answer?.storedAs ?? '');
}

/** Returns the id that it is stored under. A follow-up is a message, and is never answered from the store. */
export function keepAnswer({ plan, runId }: Sitting, shard: Shard, answer: ShardAnswer, env: Env): string | undefined {
  if (plan.briefing.mode !== 'full') return undefined;
  const { vendor, model, access, reviewer } = answer.attempt;
  const question = questionOf(plan, shard);
  const id = digest(runId, question, reviewer, vendor);
  const asked = briefingFor(plan, shard).open.map(({ id }) => id);
  const origin = { id, run: runId, blind: Boolean(plan.options.blind), asked };
  storeAnswer(env, question, answer.candidate, {
    ...origin,
    reply: JSON.stringify(answer.reply),
    vendor,
    model,
    access,
  });
  return id;
}

export async function recallAnswer(plan: Plan, shard: Shard, env: Env, seat?: Seat): Promise<ShardAnswer | undefined> {
  const { briefing, options, identity } = plan;
  if (briefing.mode !== 'full' || options.fresh || options.restart) return undefined;
  const question = questionOf(plan, shard);
  if (!hasStoredAnswer(env, question)) return undefined;
  for await (const candidate of plan.chain.candidates) {
    const stored = seat?.isFree(candidate) !== false && storedAnswer(env, question, candidate, Boolean(options.blind));
    if (!stored || !isCurrent(stored, plan, shard)) continue;
    const { vendor, model, access } = stored;
    // The model that really answered may be of a vendor that is an author this time.
    if (vendor !== candidate.model.vendor && identity.authors.includes(vendor)) continue;
    seat?.take(candidate);
    const reply = await readReply(stored.reply);
    if ('problem' in reply) continue;
    const who = { reviewer: candidate.reviewer.name, vendor, model, access };
    const attempt: Attempt = { ...who, outcome: 'ok', ms: 0, usage: {}, cached: true };
    return { reply, attempt, candidate, storedAs: stored.id };
  }
  return undefined;
}

/** An answer that is new to the ledger must speak to all that is open in it, and come after its last round. */
function isCurrent({ id, run, asked }: StoredAnswer, plan: Plan, shard: Shard): boolean {
  if (heardBy(plan).includes(id)) return true;
  const { open, dismissed } = briefingFor(plan, shard);
  // It was told not to repeat those findings, so without them it would read as a clean review.
  if (!asked.every((each) => [...open, ...dismissed].some(({ id }) => id === each))) return false;
  return open.length === 0 || (run > (plan.ledger?.run ?? '') && open.every(({ id }) => asked.includes(id)));
}
