import type { Exit, Failure, FailureKind, Signal } from '../types.ts';

export function failure(outcome: FailureKind, message: string, more?: Partial<Failure>): Failure {
  return { kind: 'failure', outcome, message, ...more };
}

/** The conversation that a call was to resume is gone. */
export function lostConversation(message: string): Failure {
  return failure('invalid', message, { lostConversation: true });
}

export type FailureRule = readonly [FailureKind, RegExp];

// Words come before status codes: xAI answers a wrong key with 400, a refusal with 403, and spent credit with 403 or 429.
const PROVIDER_RULES: readonly FailureRule[] = [
  ['quota', /quota|usage.limit|credit balance|credits balance|available credits|insufficient.balance|spending limit/i],
  [
    'refused',
    /usage (polic|guidelines)|content.(filter|policy|management)|flagged|safety (system|polic)|cyber.?(security|policy)/i,
  ],
  ['auth', /(incorrect|invalid|no|missing).api.key|not (logged|signed) in|unauthori[sz]ed|authenticat/i],
  ['model', /model.not.found|(unknown|invalid) model|model .{0,80}(not found|does not exist|not supported)/i],
  ['rate-limit', /rate.?limit|too many requests/i],
  ['quota', statusRule('402')],
  ['auth', statusRule('40[13]')],
  ['model', statusRule('404')],
  ['rate-limit', statusRule('429')],
  ['invalid', statusRule('400|422')],
  ['unavailable', statusRule('5\\d\\d|408')],
  ['unavailable', /overloaded|high demand|unavailable|connection|ECONN|ENOTFOUND|EAI_AGAIN|timed out|disconnected/i],
];

// OpenAI and Groq answer with 429 when one request is more than a minute's allowance of tokens.
const TOO_LARGE = [
  /(prompt|input|request|message|payload|body|entity|context)s?.(is |was |are )?too.(long|large|big)/i,
  /context.(length|window|size|limit)|maximum (prompt|input|model) length|too many (input )?tokens|reduce the length/i,
  /(input|prompt|token count).{0,60}exceeds? .{0,40}(limit|maximum)|exceeded model token limit/i,
  statusRule('413'),
];

// Digits alone would also match a port or a request id.
function statusRule(codes: string): RegExp {
  return new RegExp(`(^|status"?:? ?|error:? ?\\(?|code:? |HTTP |\\()(${codes})\\b`, 'i');
}

/** Names the fault in a provider's error text. A tool's own rules are tried first. */
export function classify(
  message: string,
  toolRules: readonly FailureRule[] = [],
  otherwise: FailureKind = 'crashed',
): Failure {
  // Anthropic's ordinary rate limit also advises a shorter prompt.
  const isTooLarge =
    TOO_LARGE.some((pattern) => pattern.test(message)) && !/would exceed .{0,40}rate limit/i.test(message);
  if (isTooLarge) return failure('invalid', message, { tooLarge: true });
  const rule = [...toolRules, ...PROVIDER_RULES].find(([, pattern]) => pattern.test(message));
  return failure(rule?.[0] ?? otherwise, message);
}

/** The failure of a tool that ended without its terminal event. */
export function failureOfExit({ exitCode, stdout, stderr }: Exit, toolRules?: readonly FailureRule[]): Failure {
  const words = stderr.trim() || stdout.trim();
  const known = classify(words, toolRules);
  if (known.outcome !== 'crashed') return known;
  if (exitCode === 0) return failure('empty', words || 'It ended without an answer.');
  return failure('crashed', words || (exitCode === null ? 'It was killed.' : `It exited with code ${exitCode}.`));
}

const MOMENT_MS = 1000;

/** The trouble of a tool that says how long it waits before its next try. */
export function retrying(fault: Failure, delayMs: number): Extract<Signal, { kind: 'trouble' }> {
  const brief = delayMs <= MOMENT_MS;
  // A cool-down ends at `resetAt`, so a tool's own short back-off must not pass for the provider's word.
  const isToldToWait = delayMs > 60_000;
  return { kind: 'trouble', failure: isToldToWait ? { resetAt: Date.now() + delayMs, ...fault } : fault, brief };
}
