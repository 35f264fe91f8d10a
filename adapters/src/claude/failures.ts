import { classify, type FailureRule, failure, failureOfExit, lostConversation } from '../common/failures.ts';
import type { Exit, Failure, FailureKind } from '../types.ts';

const RULES: readonly FailureRule[] = [
  ['crashed', /^error: unknown option/m],
  ['quota', /hit your .{0,30}limit|out of (extra )?usage/i],
  ['refused', /unable to respond to this request|safeguards/i],
  ['invalid', /output token maximum|stdin input exceeds/],
  ['auth', /Please run \/login/],
];

const OUTCOME_OF_CODE: Record<string, FailureKind> = {
  authentication_failed: 'auth',
  oauth_org_not_allowed: 'auth',
  billing_error: 'quota',
  rate_limit: 'rate-limit',
  overloaded: 'unavailable',
  server_error: 'unavailable',
  model_not_found: 'model',
  max_output_tokens: 'invalid',
  invalid_request: 'invalid',
  error_max_structured_output_retries: 'invalid',
};

/** The words are finer than the code for two things: a spent plan is a `rate_limit`, a refusal an `invalid_request`. */
export function failureOf(message: string, code: string | undefined): Failure {
  if (isLostConversation(message)) return lostConversation(message);
  const byWords = classify(message, RULES);
  if (byWords.outcome === 'quota' || byWords.outcome === 'refused') return byWords;
  return failure(OUTCOME_OF_CODE[code ?? ''] ?? byWords.outcome, message);
}

export function failureOfRetry(status: number, code: string | undefined): Failure {
  if (!status) return failure('unavailable', 'The connection to the provider failed.');
  return failureOf(`API Error: ${status} ${code ?? ''}`.trim(), code);
}

export function failureOfEnd(exit: Exit): Failure {
  return isLostConversation(exit.stderr) ? lostConversation(exit.stderr.trim()) : failureOfExit(exit, RULES);
}

function isLostConversation(message: string): boolean {
  return message.includes('No conversation found with session ID');
}
