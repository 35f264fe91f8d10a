import type { Span } from './span.ts';

/** No token that we know is shorter. */
const SHORTEST = 20;

const tableOf = (pattern: RegExp) =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
const IN_WORD = tableOf(/[\w+/.-]/);
const IN_RUN = tableOf(/[^\0- "'`\\\x7f]/);

/** Visits each run of ASCII between spaces, quotes and escapes that is long enough to hold a credential. */
export function forEachLongRun(text: string, visit: (run: Span) => void): void {
  scan(text, IN_RUN, 0, text.length, (start, end) => visit({ start, end }));
}

/** Visits each such stretch of token characters within a run. */
export function forEachLongWord(text: string, run: Span, visit: (word: Span) => void): void {
  scan(text, IN_WORD, run.start, run.end, (start, end) => visit({ start: start + leadIn(text, start), end }));
}

/** Looks at the far end of a possible word first, and so skips most text unread, which a regular expression would not. */
function scan(text: string, table: Uint8Array, from: number, to: number, visit: (start: number, end: number) => void) {
  let start = from;
  while (start + SHORTEST <= to) {
    let back = start + SHORTEST - 1;
    while (back >= start && isIn(table, text.charCodeAt(back))) back--;
    if (back >= start) {
      start = back + 1;
      continue;
    }
    let end = start + SHORTEST;
    while (end < to && isIn(table, text.charCodeAt(end))) end++;
    visit(start, end);
    start = end + 1;
  }
}

const isIn = (table: Uint8Array, code: number) => code < 128 && table[code] === 1;

/** What only looks like the word's start: the tail of `\n`, `%3D` or `:-`, or a diff's prefix. */
function leadIn(text: string, start: number): number {
  const before = start === 0 ? '\n' : text[start - 1];
  const first = text[start];
  if (before === '\n') return first === '+' || first === '-' ? 1 : 0;
  if (before === ':') return first === '-' ? 1 : 0;
  if (before === '\\') return first === 'n' || first === 'r' || first === 't' ? 1 : 0;
  return before === '%' && /^[2-7][\dA-F]/.test(text.slice(start, start + 2)) ? 2 : 0;
}
