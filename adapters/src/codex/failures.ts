import { classify, type FailureRule, failureOfExit, lostConversation } from '../common/failures.ts';
import type { Exit, Failure } from '../types.ts';

// Codex has no error codes, only prose.
const RULES: readonly FailureRule[] = [
  ['crashed', /^error: (unexpected argument|unknown (configuration field|feature flag))|^Error loading config/im],
  ['quota', /hit your usage limit|out of credits|spend cap|upgrade to (plus|pro)/i],
  ['auth', /Missing environment variable|(log|sign) in again|refresh token/i],
  ['refused', /Invalid prompt: we.ve limited access|reason: content_filter/i],
  ['invalid', /Incomplete response returned|ran out of room/i],
  ['unavailable', /at capacity|routing discovery failed|Failed to load cloud config|waiting for network/i],
];

export function failureOf(message: string, now = new Date()): Failure {
  const found = classify(message, RULES);
  const resetAt = resetTime(message, now);
  return resetAt ? { ...found, resetAt } : found;
}

export function failureOfEnd(exit: Exit): Failure {
  // Its log lines and warnings appear on good runs too, and would be mistaken for the cause.
  const stderr = exit.stderr.replace(/^(\d{4}-\S+Z +[A-Z]+ |WARNING: proceeding|Reading prompt from stdin).*\n?/gm, '');
  if (/no rollout found for thread/.test(stderr)) return lostConversation(stderr.trim());
  return failureOfExit({ ...exit, stderr }, RULES);
}

/** `try again at 8:54 AM` or `at Jan 9th, 2027 8:54 AM`, in local time and with the seconds cut off. */
function resetTime(message: string, now: Date): number | undefined {
  const [, day, time] = message.match(/try again at (\w{3} \d+\w\w, \d{4} )?(\d+:\d\d [AP]M)/i) ?? [];
  if (!time) return undefined;
  const date = day?.replace(/(\d)\D\D,/, '$1,') ?? now.toDateString();
  return Date.parse(`${date} ${time}`) + 60_000 || undefined;
}
