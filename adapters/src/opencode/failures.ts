import * as z from 'zod/mini';
import { classify, type FailureRule, failure, failureOfExit, lostConversation } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import type { Exit, Failure } from '../types.ts';

const RULES: readonly FailureRule[] = [
  ['unsafe', /adv-review stopped a call/],
  ['quota', /Free usage exceeded/i],
  ['auth', /ProviderAuthError|API key is missing|token refresh failed/i],
  ['invalid', /ContextOverflowError|MessageOutputLengthError/],
];

export const Fault = z.object({
  name: text,
  data: z.catch(z.object({ message: text, statusCode: lenient(z.number()), responseBody: text, ref: text }), {}),
});

export function failureOfFault({ name, data }: z.output<typeof Fault>): Failure {
  const message = data.message ?? name ?? 'It reported an error.';
  const evidence = [data.statusCode, name, message, data.responseBody].filter(Boolean).join(' ');
  return failure(classify(evidence, RULES).outcome, message);
}

/** A retry comes without the status, but OpenCode retries only what it takes for a passing fault. */
export function failureOfRetry(message: string, nextTry: number | undefined): Failure {
  const { outcome } = classify(message, RULES, 'unavailable');
  const toldToWait = (outcome === 'quota' || outcome === 'rate-limit') && nextTry && nextTry > Date.now() + 60_000;
  return failure(outcome, message, toldToWait ? { resetAt: nextTry } : {});
}

/** Faults that come before the call are explained only in the log, on stderr. */
export function failureAtExit(exit: Exit): Failure {
  if (/Session not found/.test(exit.stderr)) {
    return lostConversation('OpenCode no longer has this conversation.');
  }
  const logged = parseJson(exit.stderr.match(/ ref=\S+ error=("(?:[^"\\]|\\.)*")/)?.[1], z.string());
  if (!logged) return failureOfExit(exit, RULES);
  // It suggests the very model that was asked for when the provider has neither a login nor a key.
  const provider = logged.match(/Model not found: ([^/]+)\/(\S+)\. Did you mean: (?:\S+, )*\2[,?]/)?.[1];
  return provider ? failure('auth', `OpenCode has no login or key for ${provider}.`) : classify(logged, RULES);
}
