import * as z from 'zod/mini';
import { classify, type FailureRule, failure } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import type { Exit, Failure } from '../types.ts';
import { resetOf } from './reset.ts';

const RULES: readonly FailureRule[] = [['model', /does not support (thinking|chat)/i]];
const SHORT_WAIT_MS = 5 * 60_000;
const CHECK_PROXY = 'Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY, and that the proxy allows this endpoint.';

/** xAI's errors are flat, `{code, error}`; the others nest a `message`. */
const Fault = z.union([z.string(), z.looseObject({ message: text })]);
const Body = z.object({ error: lenient(Fault), message: text, object: text });

function wordsOf({ error, message }: z.output<typeof Body> = {}): string | undefined {
  return (typeof error === 'object' ? error.message : error) || message;
}

export function failureOfStatus(status: number, body: string): Failure {
  // The whole body is searched, since a code such as `insufficient_quota` stands beside the words.
  const fault = classify(`HTTP ${status}: ${body}`, RULES, 'invalid');
  const message = `HTTP ${status}: ${wordsOf(parseJson(body, Body)) ?? body}`.trim();
  if (status === 404) return failure('model', message, { fix: 'Check the model, and the base URL: most end in /v1.' });
  return { ...fault, message };
}

/** An error that arrived inside the stream. */
export function failureInStream(message: string): Failure {
  return classify(message, RULES, 'unavailable');
}

/** Undefined for an event that is no error. */
export function failureOfEvent(event: unknown): Failure | undefined {
  const body = Body.safeParse(event).data;
  if (!body?.error && body?.object !== 'error') return undefined;
  const whole = JSON.stringify(event);
  // `classify` knows a status by the words before it.
  return { ...failureInStream(whole.replace(/"code":"?(?=\d{3}\b)/, 'code ')), message: wordsOf(body) ?? whole };
}

function withReset(fault: Failure, { exitCode, stderr, headers = {} }: Exit): Failure {
  const resetAt = resetOf(headers, fault.outcome === 'rate-limit');
  if (!resetAt || !['rate-limit', 'unavailable', 'quota'].includes(fault.outcome)) return fault;
  // Azure and Gemini call their limit for each minute a quota.
  const isBrief = exitCode === 429 && resetAt < Date.now() + SHORT_WAIT_MS && !stderr.includes('insufficient_quota');
  return { ...fault, resetAt, ...(isBrief && { outcome: 'rate-limit' }) };
}

export function failureOfEnd(exit: Exit): Failure {
  const { exitCode, stderr } = exit;
  if (exitCode) return withReset(failureOfStatus(exitCode, stderr), exit);
  // The provider said nothing, so a proxy's 403 is no reason to doubt the key.
  const fix = /proxy/i.test(stderr) ? CHECK_PROXY : undefined;
  return failure('unavailable', stderr || 'The stream ended before the answer was complete.', { fix });
}
