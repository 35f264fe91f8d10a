import * as z from 'zod/mini';
import { classify, type FailureRule, failure } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import type { Exit, Failure } from '../types.ts';

type Headers = NonNullable<Exit['headers']>;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const LIMITS = ['', '-requests', '-tokens'];

/** How long to wait, from seconds, `1m30s`, a date, or a time since the epoch in seconds or milliseconds. */
function waitOf(value: string, now: number): number {
  if (/^\d+(\.\d+)?$/.test(value)) {
    const number = Number(value);
    return number > 1e12 ? number - now : number * 1000 - (number > 1e9 ? now : 0);
  }
  if (!/^([\d.]+(ms|[smh]))+$/.test(value)) return Date.parse(value) - now;
  const parts = [...value.matchAll(/([\d.]+)(ms|[smh])/g)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}

/** When the headers of an error say to ask again, in epoch milliseconds. */
function resetOf(headers: Headers, isRateLimit: boolean): number | undefined {
  const read = (name: string) => [headers[name] ?? ''].flat()[0]?.trim() ?? '';
  // The server's dates are by its own clock.
  const now = Date.parse(read('date')) || Date.now();
  const asked = [waitOf(`${read('retry-after-ms')}ms`, now), waitOf(read('retry-after'), now)].find((ms) => ms > 0);
  // Every reply tells when each limit starts afresh. One that is used up counts, or else the nearest.
  const waits = (limits: string[]) =>
    limits.map((limit) => waitOf(read(`x-ratelimit-reset${limit}`), now)).filter((ms) => ms > 0);
  const spent = waits(LIMITS.filter((limit) => read(`x-ratelimit-remaining${limit}`) === '0'));
  const implied = spent.length > 0 ? Math.max(...spent) : Math.min(...waits(LIMITS));
  const wait = asked ?? (isRateLimit ? implied : Number.NaN);
  return Number.isFinite(wait) ? Date.now() + Math.ceil(wait) : undefined;
}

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

/** Ollama, OpenRouter, vLLM, llama.cpp and Gemini each have their own words for it, and their own status. */
export const rejectsTools = (reply: string): boolean => /\btools?\b|tool.(use|call|choice)|function.call/i.test(reply);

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
