import type { Span } from './span.ts';

/** No token that we know is shorter. */
const SHORTEST = 20;

const IN_WORD = new Uint8Array(128);
for (const character of 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+/.-') {
  IN_WORD[character.charCodeAt(0)] = 1;
}

const inWord = (code: number) => code < 128 && IN_WORD[code] === 1;

/**
 * Visits each run of token characters that is long enough to be a credential. It looks at the far end of a
 * possible word first, and so skips most of ordinary text unread, which a regular expression would not.
 */
export function forEachLongWord(text: string, visit: (word: Span) => void): void {
  let start = 0;
  while (start + SHORTEST <= text.length) {
    let back = start + SHORTEST - 1;
    while (back >= start && inWord(text.charCodeAt(back))) back--;
    if (back >= start) {
      start = back + 1;
      continue;
    }
    let end = start + SHORTEST;
    while (end < text.length && inWord(text.charCodeAt(end))) end++;
    visit({ start: start + leadIn(text, start), end });
    start = end + 1;
  }
}

/** What only looks like the word's start: the tail of `\n` or `%3D`, or a diff's prefix. */
function leadIn(text: string, start: number): number {
  const before = start === 0 ? '\n' : text[start - 1];
  const first = text[start];
  if (before === '\n') return first === '+' || first === '-' ? 1 : 0;
  if (before === '\\') return first === 'n' || first === 'r' || first === 't' ? 1 : 0;
  return before === '%' && /^[2-7][\dA-F]/.test(text.slice(start, start + 2)) ? 2 : 0;
}
