import * as z from 'zod/mini';
import { count, flagOf, inGroup, oneOf, option, required, string, toggle } from '../../config/option-kinds.ts';
import { routingOptions } from '../../config/options.ts';
import { InputError } from '../../model/context.ts';

export const MAX_QUESTION_BYTES = 1_000_000;

const answers = count.check(z.maximum(8, 'expected a whole number from 1 to 8'));
const SESSION_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._/-]{0,99}$/u;
const sessionName = string.check(
  z.refine((name) => SESSION_NAME.test(name), 'expected a name of up to 100 letters, digits, spaces and . _ / -'),
);
const shapes = oneOf(['digest', 'evidence', 'both']);

export const askOptions = z.object({
  text: required(string, 'The question or task'),
  ...inGroup('Asking:', {
    depth: option(oneOf(['quick', 'standard', 'deep']), 'How hard to look, and with what effort (default: standard)'),
    session: option(sessionName, 'Open or continue the conversation of this name', 'Conversation to open or continue'),
    restart: toggle('Begin that conversation anew', 'Begin that session anew'),
    bestOf: option(answers, 'Get up to 8 answers at once, and a pick with its reason', 'Answers to pick from'),
    write: toggle('Have a copy of the repository edited, and get the patch; needs allowWrite'),
    background: toggle('Return at once, with the id of the run'),
  }),
  ...inGroup('Search:', {
    search: option(oneOf(['web', 'x', 'both']), 'Search there, with no access to the repository'),
    result: option(shapes, 'A digest (the default), the sources quoted, or both', 'evidence quotes the sources'),
    research: toggle('A deep search, then a pass that checks its claims', 'A deep search that checks its claims'),
  }),
  ...routingOptions.shape,
});
export type AskOptions = z.infer<typeof askOptions>;

/** How a question is to be answered. */
export type AskMode = Omit<AskOptions, 'text' | 'background' | keyof typeof routingOptions.shape>;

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

/** Refuses what cannot be done as it was asked, so that no option is ever ignored. */
export function askModeOf(options: AskMode): AskMode {
  const { depth, session, restart, search, result, research, bestOf, write } = options;
  for (const [one, other, why] of CONFLICTS) {
    if (options[one] && options[other]) {
      throw new InputError(`${flagOf(one)} cannot go with ${flagOf(other)}: ${why}. Drop one.`);
    }
  }
  if (research && depth && depth !== 'deep') throw new InputError(`--research is always deep. Drop --depth ${depth}.`);
  if (restart && !session) throw new InputError('--restart replaces a conversation. Name it with --session.');
  const tidied = {
    depth: research ? 'deep' : depth,
    session: session?.normalize(),
    bestOf: bestOf === 1 ? undefined : bestOf,
  };
  return { ...tidied, restart, search, result, research, write };
}
