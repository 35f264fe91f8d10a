import { classify, type FailureRule } from '../common/failures.ts';
import type { Failure } from '../types.ts';

export const RULES: readonly FailureRule[] = [
  ['unsafe', /Failed to load extension|Unknown option.*--guarded/],
  ['model', /ambiguous across providers/],
  ['auth', /No models available/],
  ['unavailable', /^terminated|UND_ERR_|fetch failed|stream ended (before|without)/i],
];

export function failureOf(message: string): Failure {
  // How Pi words the end of a subscription's limit.
  const minutes = message.match(/try again in ~?(\d+) min/i)?.[1];
  return { ...classify(message, RULES), ...(minutes && { resetAt: Date.now() + Number(minutes) * 60_000 }) };
}
