import { classify, type FailureRule, failureOfExit } from '../common/failures.ts';
import type { Exit, Failure } from '../types.ts';

const RULES: readonly FailureRule[] = [
  ['unsafe', /Failed to load extension|Unknown option.*--(guarded|launch-checked)|wrapper sets Pi up/],
  // Anthropic bills a login in Pi to this, and answers 400 once it is spent.
  ['quota', /extra usage/i],
  ['model', /ambiguous across providers/],
  ['model', /(no|not have|n't have) access to (the |this )?model|model.{0,80}not (available|enabled|included)/i],
  ['auth', /No models available/],
  ['unavailable', /^terminated|UND_ERR_|fetch failed|stream ended (before|without)/i],
];

export function failureOf(message: string): Failure {
  // How Pi words the end of a subscription's limit.
  const minutes = message.match(/try again in ~?(\d+) min/i)?.[1];
  return { ...classify(message, RULES), ...(minutes && { resetAt: Date.now() + Number(minutes) * 60_000 }) };
}

export function failureOfEnd(exit: Exit): Failure {
  const fault = failureOfExit(exit, RULES);
  const fix = "List the variables that the wrapper's extensions read in passEnv.";
  return fault.message.includes('wrapper sets Pi up') ? { ...fault, fix } : fault;
}
