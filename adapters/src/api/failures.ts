import * as z from 'zod/mini';
import { classify, type FailureRule, failure } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Exit, Failure } from '../types.ts';

const FIXES: readonly (readonly [RegExp, string])[] = [
  [/reasoning|thinking/i, 'This model takes no such effort. Leave --effort and the effort setting out.'],
  [/response_format|json_schema|text\.format/i, 'This model takes no JSON schema. Name another model.'],
];
const RULES: readonly FailureRule[] = [['invalid', /context size/i]];

/** xAI's errors are flat, `{code, error}`; the others nest a `message`. */
const Body = z.object({ error: z.optional(z.union([z.string(), z.object({ message: z.string() })])), message: text });

function failureOfStatus(status: number, body: string): Failure {
  const { error, message = body } = parseJson(body, Body) ?? {};
  const words = `HTTP ${status}: ${typeof error === 'object' ? error.message : (error ?? message)}`.trim();
  // The whole body is searched, since a code such as `insufficient_quota` stands beside the words.
  const { outcome } = classify(`HTTP ${status}: ${body}`, RULES);
  const fix = [400, 422].includes(status) && FIXES.find(([pattern]) => pattern.test(words))?.[1];
  if (fix && ['invalid', 'model'].includes(outcome)) return failure('model', words, { fix });
  if (status === 404) return failure('model', words, { fix: 'Check the model, and the base URL: most end in /v1.' });
  return failure(outcome === 'crashed' ? 'invalid' : outcome, words);
}

/** An error that arrived inside the stream, or a broken connection. */
export function failureInStream(message: string): Failure {
  return classify(message, RULES, 'unavailable');
}

export function failureOfEnd({ exitCode, stderr }: Exit): Failure {
  if (exitCode) return failureOfStatus(exitCode, stderr);
  return failureInStream(stderr || 'The stream ended before the answer was complete.');
}
