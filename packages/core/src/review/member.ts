import pLimit from 'p-limit';
import { ground } from '../findings/ground.ts';
import { dropRepeats } from '../findings/merge.ts';
import { reconcile } from '../findings/reconcile.ts';
import { counts, verdictOf } from '../findings/verdict.ts';
import type { Context } from '../model/context.ts';
import type { Finding, PanelMember } from '../model/result.ts';
import type { PanelSeat } from '../reviewers/dispatch/panel.ts';
import type { Plan } from '../workflows/review/plan.ts';
import { rulingsOf } from '../workflows/review/thread.ts';
import { reviewShard, type ShardOutcome, type Sitting } from './shard.ts';

const AT_ONCE = 4;

/** One reviewer's pass over the whole target: the only one, or that of a panel's member. */
export interface Pass {
  outcomes: ShardOutcome[];
  findings: Finding[];
  member?: PanelMember;
}

/** Finding ids follow from it, so a rerun of the same review has the same ids. */
export const seedOf = ({ thread, shards }: Plan): string => thread ?? shards.map(({ receipts }) => receipts[0]).join();

export function statusOf(shards: { answer?: unknown; confirmed: boolean }[]): PanelMember['status'] {
  if (!shards.some(({ answer }) => answer)) return 'degraded';
  return shards.every(({ confirmed }) => confirmed) ? 'reviewed' : 'partial';
}

export async function makePass(sitting: Sitting, context: Context, seat?: PanelSeat): Promise<Pass> {
  const { plan, tree } = sitting;
  const { shards, target } = plan;
  const started = Date.now();
  const ended: ShardOutcome[] = [];
  const limit = pLimit(AT_ONCE);
  const calls = shards.map((shard, index) =>
    limit(async (): Promise<ShardOutcome> => {
      context.signal?.throwIfAborted();
      // When a whole batch has found nobody, the fault is not in the material.
      if (ended.length >= AT_ONCE && statusOf(ended) === 'degraded')
        return { shard, attempts: [], failures: [], confirmed: false };
      const member = seat && `member ${(plan.seats?.indexOf(seat) ?? 0) + 1}`;
      const lane = [member, shards.length > 1 && `part ${index + 1}/${shards.length}`].filter(Boolean).join(', ');
      const outcome = await reviewShard(sitting, shard, lane, context, seat);
      if (shards.length > 1) for (const attempt of outcome.attempts) attempt.shard = index + 1;
      ended.push(outcome);
      return outcome;
    }),
  );
  const outcomes = await allEnded(calls);

  const answers = outcomes.flatMap(({ answer }) => answer ?? []);
  const grounded: Finding[] = [];
  for (const reviewer of new Set(answers.map(({ attempt }) => attempt.reviewer))) {
    const claims = answers.flatMap(({ attempt, reply }) => (attempt.reviewer === reviewer ? reply.findings : []));
    const seed = seedOf(plan) + (seat?.first.model.vendor ?? '');
    grounded.push(...(await ground(claims, target, tree, { origin: 'external-only', reviewer, seed })));
  }
  const unfinished = outcomes.flatMap((outcome) => outcome.unfinished ?? []);
  const shown = await ground(unfinished, target, tree, { origin: 'external-only', reviewer: '', seed: seedOf(plan) });
  grounded.push(...shown.filter(({ evidence }) => evidence !== 'unverified'));
  const findings = shards.length > 1 ? dropRepeats(grounded) : grounded;
  if (!seat) return { outcomes, findings };

  const { reviewer, model } = seat.first;
  const who = answers[0]?.attempt ?? { reviewer: reviewer.name, vendor: model.vendor, model: model.id ?? '' };
  const status = statusOf(outcomes);
  const held = reconcile(plan.briefing.open, findings, {
    rulings: rulingsOf(plan, outcomes),
    standing: new Set(),
  }).filter(counts);
  const verdict = verdictOf({ status, artifact: target.artifact, findings: held });
  const facts = { status, verdict, findings: held.length, ms: Date.now() - started };
  return { outcomes, findings, member: { reviewer: who.reviewer, vendor: who.vendor, model: who.model, ...facts } };
}

/** `Promise.all`, but a cancelled run goes on only once each of its reviewers is gone. */
export async function allEnded<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
