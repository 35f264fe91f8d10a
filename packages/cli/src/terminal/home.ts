import type { Env } from '@adv-review/adapters/types';
import { homeFolder } from '@adv-review/core';

const WORD_START = /(?:^|[\s`(])$/;
/** An apostrophe inside a word opens nothing. */
const QUOTED = /(?<!\w)'[^']*'|"[^"]*"/g;
const OPEN_QUOTE = /(?<!\w)'|"/;

/** Writes the home folder as `~`, only where a shell would expand that again: at the start of an unquoted word. */
export function withTilde(text: string, env: Env): string {
  const home = homeFolder(env).replace(/\/$/, '');
  // Windows has no `~`, and for the root it would only confuse.
  if (!home.startsWith('/')) return text;
  return text.replaceAll(`${home}/`, (whole, at: number) => {
    const before = text.slice(0, at);
    return WORD_START.test(before) && !OPEN_QUOTE.test(before.replace(QUOTED, '')) ? '~/' : whole;
  });
}
