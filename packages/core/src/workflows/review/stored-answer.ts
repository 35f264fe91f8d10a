import type { Env } from '@adv-review/adapters/types';
import { type Reply, readReply } from '../../findings/reply.ts';
import type { Part } from '../../material/packing/index.ts';
import type { Context } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { CallOutcome } from '../../review/calls.ts';
import { briefingFor, type ReviewCall, type ReviewPlan } from '../../review/plan.ts';
import { reviewPrompt } from '../../review/prompts/review.ts';
import { type PanelMembership, shareVendors } from '../../reviewers/dispatch/panel.ts';
import type { Walk } from '../../reviewers/dispatch/walk.ts';
import type { Candidate } from '../../reviewers/installation/machine.ts';
import type { Chain } from '../../reviewers/routing/chain.ts';
import { hasStoredAnswer, type StoredAnswer, storeAnswer, storedAnswer } from '../../store/answers.ts';
import { digest } from '../../system/digest.ts';
import type { RunContext } from '../common/workflow.ts';
import { chainOfJob, type ReviewJob } from './plan.ts';

/** The id that each reply is stored under. */
export const storedIds = new WeakMap<Reply, string>();

/** Names what an answer rests on, but for the reviewer and the ledger. */
function questionOf(plan: ReviewPlan, { part }: ReviewCall): string {
  const { target, briefing, parts } = plan;
  const instructions = reviewPrompt({ ...briefing, split: parts.length > 1, open: [], dismissed: [] }, 'tree', '');
  return digest(target.root, target.state, instructions, parts[part]?.text);
}

const keyOf = ({ reviewer, model, effort, machine }: Candidate) =>
  digest(reviewer.name, model.id, effort, machine.settings.baseUrl);

/** The stored answers that the ledger already holds the outcome of. */
export const appliedAnswerIds = ({ ledger, plan }: ReviewJob): string[] =>
  ledger?.state === plan.target.state ? ledger.heard : [];

export const wasApplied = (job: ReviewJob, { success }: CallOutcome): boolean =>
  appliedAnswerIds(job).includes((success && storedIds.get(success.value)) ?? '');

/** A follow-up is a message, and is never answered from the store. */
export function keepAnswers({ plan }: ReviewJob, outcomes: CallOutcome[], { env, runId }: RunContext): void {
  for (const outcome of outcomes) {
    const { success, confirmed, asked, part, member } = outcome;
    const wasHalved = outcomes.some((other) => other !== outcome && other.part === part && other.member === member);
    if (plan.briefing.mode !== 'full' || !success || !confirmed || wasHalved || success.attempt.cached) continue;
    const { vendor, model, access, reviewer } = success.attempt;
    const question = questionOf(plan, outcome);
    const id = digest(runId, question, reviewer, vendor);
    const reply = JSON.stringify(success.value);
    storeAnswer(env, question, keyOf(success.candidate), {
      id,
      run: runId,
      blind: plan.sealed,
      asked,
      reply,
      vendor,
      model,
      access,
    });
    storedIds.set(success.value, id);
  }
}

export async function recallAnswer(
  job: ReviewJob,
  call: ReviewCall,
  chain: Chain,
  env: Env,
  member?: PanelMembership,
): Promise<Walk<Reply> | undefined> {
  const { plan, identity } = job;
  if (plan.briefing.mode !== 'full' || job.fresh) return undefined;
  const question = questionOf(plan, call);
  if (!hasStoredAnswer(env, question)) return undefined;
  for await (const candidate of chain.candidates) {
    const stored = member?.isFree(candidate) !== false && storedAnswer(env, question, keyOf(candidate), plan.sealed);
    if (!stored || !isCurrent(stored, job, call)) continue;
    const { vendor, model, access } = stored;
    // The model that really answered may be of a vendor that is an author this time.
    if (vendor !== candidate.model.vendor && identity.authors.includes(vendor)) continue;
    member?.take(candidate);
    const value = await readReply(stored.reply);
    if ('problem' in value) continue;
    storedIds.set(value, stored.id);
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
    return {
      attempts: [attempt],
      failures: [],
      success: { value, attempt, candidate, answer: { kind: 'answer', text: stored.reply } },
    };
  }
  return undefined;
}

export async function isAllStored(job: ReviewJob, context: Context): Promise<boolean> {
  const [chain, members] = [await chainOfJob(job, context), shareVendors(job.plan.panel ?? [])];
  for (const call of job.plan.calls) {
    if (!(await recallAnswer(job, call, chain, context.env, members[call.member]))) return false;
  }
  return true;
}

/** An answer that is new to the ledger must speak to all that is open in it, and come after its last round. */
function isCurrent({ id, run, asked }: StoredAnswer, job: ReviewJob, { part }: ReviewCall): boolean {
  if (appliedAnswerIds(job).includes(id)) return true;
  const { open, dismissed } = briefingFor(job.plan, job.plan.parts[part] as Part);
  // It was told not to repeat those findings, so without them it would read as a clean review.
  if (!asked.every((each) => [...open, ...dismissed].some(({ id }) => id === each))) return false;
  return open.length === 0 || (run > (job.ledger?.run ?? '') && open.every(({ id }) => asked.includes(id)));
}
