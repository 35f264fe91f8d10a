// What to do next, for a client that may have no shell.
import type { Attempt, ErrorCode, Hints, NextCommand, Result } from '@adv-review/core';
import { askOptions, crossValidateOptions, flagOf, nextCommands, reviewOptions } from '@adv-review/core';

const ADVICE: Partial<Record<ErrorCode, (facts: { run?: string }) => string>> = {
  'no-repository': () => "Give the project's cwd, a file, or text.",
  'no-question': () => 'Give it as text.',
  'no-findings': () => 'Give them as findings. An empty list is fine: []',
  'no-such-run': () => 'Without an id, job_status gives the newest in cwd.',
  'no-run-here': () => 'Give an id, or the cwd that it was started in.',
  'already-sealed': ({ run }) => `For its report, call cross_validate with only {"id": "${run}"}.`,
  'conversation-busy': ({ run }) => `Wait for it with job_status {"id": "${run}"}.`,
};

const another = ({ reviewer }: Attempt) => `Pick another model: {"with": "${reviewer}:MODEL"}. doctor lists them.`;
const check = () => 'Try again. If it keeps happening, call doctor with {"live": true}.';
/** By outcome, in place of a fix that would run a command of ours. */
const FIXES: Partial<Record<Attempt['outcome'], (attempt: Attempt) => string>> = {
  ...{ model: another, invalid: another, unread: another, 'same-vendor': another },
  ...{ empty: check, crashed: check },
};

export const HINTS: Hints = {
  wholeResult: 'the structured result',
  author: '`author`',
  merge: () => 'cross_validate and `"same": [[A, B]]`',
  split: '`"distinct": [[A, B]]`',
  hasShell: false,
};

const TOOL_FOR: Partial<Record<NextCommand['action'], string>> = {
  finish: 'call job_status with its id',
  review: 'call review with the same target',
  prove: 'the user runs its `prove` command in a shell, since no tool here runs code',
  dispute: 'call review with the same target and a followup',
};

/** What a report's last section says to someone with a shell. Dismissing is left to the user. */
export const nextCalls = (result: Result): string =>
  nextCommands(result)
    .flatMap(({ action, why }) => (TOOL_FOR[action] ? `${why}: ${TOOL_FOR[action]}.` : []))
    .join(' ');

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, '_$&').toLowerCase();

const OPTIONS = Object.keys({ ...reviewOptions.shape, ...askOptions.shape, ...crossValidateOptions.shape });
const OPTION_OF_FLAG = new Map(OPTIONS.map((name) => [flagOf(name), snakeCase(name)]));
/** A quoted value and a command for the user to run are each one word. */
const WORD = /"[^"]*"|`(?:adv-review|gh|git) [^`]*`|[\w-]+/g;

/** Core calls an option by its flag. */
const nameOptions = (text: string) => text.replace(WORD, (word) => OPTION_OF_FLAG.get(word) ?? word);

export function explain(cause: string, code?: ErrorCode, facts = {}): string {
  return [nameOptions(cause), code && ADVICE[code]?.(facts)].filter(Boolean).join(' ');
}

export function withAdvice({ error, notes, attempts, ...result }: Result): Result {
  const fixOf = (attempt: Attempt, fix: string) =>
    (fix.includes('adv-review ') && FIXES[attempt.outcome]?.(attempt)) || nameOptions(fix);
  return {
    ...result,
    ...(error && { error: explain(error, result.errorCode, result.errorFacts) }),
    notes: notes.map(nameOptions),
    attempts: attempts.map((attempt) => (attempt.fix ? { ...attempt, fix: fixOf(attempt, attempt.fix) } : attempt)),
  };
}
