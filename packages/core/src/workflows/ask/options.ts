import type { Search } from '@adv-review/adapters/types';
import type { SharedOptions } from '../../config/options.ts';
import { InputError } from '../../model/context.ts';

export const MAX_QUESTION_BYTES = 1_000_000;
const MOST_ANSWERS = 8;

/** How a question is to be answered. */
export interface AskMode {
  /** Sets the instructions, and the effort unless that is given. */
  depth?: 'quick' | 'standard' | 'deep';
  /** Opens or continues the conversation of this name, in this repository or folder. */
  session?: string;
  /** Replaces that conversation with a new one. */
  restart?: boolean;
  /** Searches there, with no access to the repository. */
  search?: Search;
  /** What a search returns. The default is `digest`; `evidence` quotes the sources. */
  result?: 'digest' | 'evidence' | 'both';
  /** A deep search, then a pass that checks its claims. */
  research?: boolean;
  /** This many answers at once, at most 8, and a judge's pick. */
  bestOf?: number;
  /** Has a copy of the repository edited, and returns `patch`. The user's own settings must allow it. */
  write?: boolean;
}

export interface AskOptions extends SharedOptions, AskMode {
  /** The question or task. */
  text: string;
  /** Returns at once, with the id of a run that goes on. */
  background?: boolean;
}

const CHOICES = {
  depth: ['quick', 'standard', 'deep'],
  search: ['web', 'x', 'both'],
  result: ['digest', 'evidence', 'both'],
} as const;

const NO_FILES = 'a search has no access to the repository';
const CONFLICTS: [keyof AskMode, keyof AskMode, why: string][] = [
  ['write', 'search', NO_FILES],
  ['write', 'research', NO_FILES],
  ['write', 'session', 'each task starts from a new copy of the repository'],
  ['write', 'bestOf', 'a task has one patch'],
  ['bestOf', 'session', 'a conversation is with one model'],
  ['bestOf', 'research', 'research is one report and its check'],
  ['research', 'session', 'research is one report and its check'],
];

const flag = (key: keyof AskMode) => `--${key === 'bestOf' ? 'best-of' : key}`;

/** Refuses what cannot be done as it was asked, so that no option is ever ignored. */
export function askModeOf(options: AskMode): AskMode {
  const { depth, session, restart, search, result, research, bestOf, write } = options;
  for (const key of ['depth', 'search', 'result'] as const) {
    const [value, valid]: [string | undefined, readonly string[]] = [options[key], CHOICES[key]];
    if (value !== undefined && !valid.includes(value)) {
      throw new InputError(`${flag(key)}: expected one of ${valid.join(', ')}, got ${JSON.stringify(value)}.`);
    }
  }
  if (bestOf !== undefined && !(Number.isInteger(bestOf) && bestOf >= 1 && bestOf <= MOST_ANSWERS)) {
    throw new InputError(`--best-of: expected a whole number from 1 to ${MOST_ANSWERS}.`);
  }
  if (session !== undefined && !/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._/-]{0,99}$/u.test(session)) {
    throw new InputError('--session: expected a name of up to 100 letters, digits, spaces and . _ / -');
  }
  for (const [one, other, why] of CONFLICTS) {
    if (options[one] && options[other]) {
      throw new InputError(`${flag(one)} cannot go with ${flag(other)}: ${why}. Drop one.`);
    }
  }
  if (research && depth && depth !== 'deep') throw new InputError(`--research is always deep. Drop --depth ${depth}.`);
  if (restart && !session) throw new InputError('--restart replaces a conversation. Name it with --session.');
  return {
    depth: research ? 'deep' : depth,
    session: session?.normalize(),
    bestOf: bestOf === 1 ? undefined : bestOf,
    restart,
    search,
    result,
    research,
    write,
  };
}
