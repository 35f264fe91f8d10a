import type { HookPayload, Ruling } from '@adv-review/adapters/common/hook-protocol';
import type { Context } from '../context.ts';
import { depthOf } from '../host/guards.ts';
import { faultOf } from './fault.ts';
import type { Glance } from './idle.ts';
import { planGate } from './plan.ts';
import { bounded, notReviewed, SUBJECTS } from './ruling.ts';
import { type GateOptions, openGate } from './sitting.ts';
import { stopGate } from './stop.ts';

type Work = Glance | NonNullable<HookPayload['tool_input']>;

/** What to tell an agent that wants to stop, or to leave plan mode. */
export async function ruleOn(work: Work, given: GateOptions, context: Context): Promise<Ruling> {
  const { env } = context;
  if (depthOf(env) > 0) return {};
  if (!('repository' in work))
    return bounded('plan', await planGate(work, await openGate(given, 'plan', context)), given, env);
  const gate = await openGate(given, 'code', context);
  return stopGate({ ...work, repository: { ...work.repository, context: gate.timed } }, gate);
}

/** A gate that breaks is a review that did not take place. */
export function ruleOnFault(gate: 'stop' | 'plan', error: unknown, given: GateOptions, context: Context): Ruling {
  if (depthOf(context.env) > 0) return {};
  const { why, strict } = faultOf(error, given, context);
  return bounded(gate, notReviewed(SUBJECTS[gate], why, strict), given, context.env);
}
