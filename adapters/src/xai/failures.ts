import * as z from 'zod/mini';
import { classify, type FailureRule } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import type { Failure } from '../types.ts';

export const RULES: readonly FailureRule[] = [
  ['empty', /empty response from model/],
  ['invalid', /max_tokens_truncation|max(imum)?.turns/i],
  ['model', /unknown model id|unknown effort level/],
  ['unavailable', /error sending request|error decoding response body|reqwest error|idle_timeout/],
];

const Detail = z.union([z.string(), z.object({ message: z.string() })]);

/** Grok wraps a provider's words in JSON, behind "Internal error". */
export function failureOf(message: string): Failure {
  const detail = parseJson(message.replace(/^Internal error: /, ''), Detail) ?? message;
  return { ...classify(message, RULES), message: typeof detail === 'string' ? detail : detail.message };
}
