// A reviewer writes its patch by hand, from masked text with plain line ends. Git would refuse most of them.
import type { DiffFile, Hunk } from '../../model/target.ts';

export const MASK = /\[masked [^\]]+\]/;

/** The text with a file's hunks in it. Undefined when one has no place there. Counts in their headers play no part. */
export function applyHunks(text: string, { hunks, unended }: Pick<DiffFile, 'hunks' | 'unended'>): string | undefined {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const bare = lines.map((line) => line.trimEnd());
  const placed = hunks.map((hunk) => place(hunk, bare)).sort((a, b) => a.at - b.at);

  let result = '';
  let next = 0;
  const add = (line = '') => {
    result += result && !result.endsWith('\n') ? lineEnd + line : line;
  };
  // In a file with mixed line ends, a new line ends like the one that it follows or replaces.
  const endHere = () => /\r?\n$/.exec(lines[next - 1] ?? '')?.[0] ?? lineEnd;
  for (const { at, rows } of placed) {
    if (at < next) return undefined;
    while (next < at) add(lines[next++]);
    for (const row of rows) {
      if (row[0] === '+') add(row.slice(1) + endHere());
      else if (row[0] === ' ') add(lines[next++]);
      else next++;
    }
  }
  while (next < lines.length) add(lines[next++]);
  const isUnended = unended?.new || (!unended?.old && text !== '' && !text.endsWith('\n'));
  return isUnended ? result.replace(/\r?\n$/, '') : result;
}

/** Where its changes begin, or -1. Its outer context only tells the place, since two hunks may share it. */
function place({ lines, oldStart }: Hunk, bare: string[]): { at: number; rows: string[] } {
  const isChange = (row: string) => row[0] !== ' ';
  // A count that is too high takes the blank lines after a hunk for its own.
  const rows = lines.slice(0, lines.findLastIndex((row) => row.trim() !== '') + 1);
  const wanted = rows.flatMap((row) => (row[0] === '+' ? [] : matcher(row.slice(1).trimEnd())));
  const stated = wanted.length > 0 ? oldStart - 1 : oldStart;
  let start = -1;
  for (let at = 0; at + wanted.length <= bare.length; at++) {
    const isNearer = start < 0 || Math.abs(at - stated) < Math.abs(start - stated);
    if (isNearer && wanted.every((matches, offset) => matches(bare[at + offset] ?? ''))) start = at;
  }
  const first = Math.max(rows.findIndex(isChange), 0);
  return { at: start < 0 ? -1 : start + first, rows: rows.slice(first, rows.findLastIndex(isChange) + 1) };
}

function matcher(wanted: string): (line: string) => boolean {
  const [before = '', ...rest] = wanted.split(MASK);
  const after = rest.at(-1);
  return (line) => (after === undefined ? line === wanted : line.startsWith(before) && line.endsWith(after));
}

/** A hunk that quotes no line has only its number to go by. */
export const hasBlindHunk = ({ hunks, change }: DiffFile): boolean =>
  change !== 'added' && hunks.some(({ lines }) => lines.every((row) => row[0] === '+' || row.trim() === ''));
