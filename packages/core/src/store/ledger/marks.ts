// A mark is the hash of a line, or of two lines in a row. Marks know code again wherever it has moved, and keep none
// of its text. The pairs are what show a deletion, a changed order or another indentation.
import { squeeze } from '../../findings/quotable.ts';
import type { Finding } from '../../model/result.ts';
import type { Hunk, TargetFile } from '../../model/target.ts';
import type { Edit, FileEdits } from './records.ts';

/** A line such as `}` or `end` stands everywhere. */
const SHORTEST_TELLING_LINE = 4;

/** FNV-1a. */
export function markOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export function marksOf(lines: string[]): number[] {
  const marks: number[] = [];
  let previous: string | undefined;
  for (const line of lines) {
    const [exact, loose] = [line.trimEnd(), squeeze(line)];
    if (!exact) continue;
    if (loose.length >= SHORTEST_TELLING_LINE) marks.push(markOf(loose));
    if (previous !== undefined) marks.push(markOf(`${previous}\n${exact}`));
    previous = exact;
  }
  return marks;
}

/** Stands among a file's marks for each that is there more than once. */
export const twice = (mark: number): number => markOf(`twice ${mark}`);

export const editsOf = (files: TargetFile[]): FileEdits[] =>
  files.map(({ path, hunks }) => ({ path, edits: hunks.flatMap(editsInHunk) }));

function editsInHunk({ lines }: Hunk): Edit[] {
  // Blank lines have no marks, so they part no edits either.
  const rows = lines.filter((line) => line.slice(1).trim());
  const edits: Edit[] = [];
  for (let start = 0; start < rows.length; start++) {
    if (rows[start]?.[0] === ' ') continue;
    let end = start;
    while (end < rows.length && rows[end]?.[0] !== ' ') end++;
    const around = rows.slice(Math.max(0, start - 1), end + 1);
    const sideWithout = (sign: string) =>
      new Set(marksOf(around.flatMap((row) => (row[0] === sign ? [] : row.slice(1)))));
    const [before, after] = [sideWithout('+'), sideWithout('-')];
    edits.push({
      before: [...before].filter((mark) => !after.has(mark)),
      after: [...after].filter((mark) => !before.has(mark)),
    });
    start = end;
  }
  return edits;
}

type Among = Pick<ReadonlySet<number>, 'has'> | undefined;

export function countIn(marks: number[], among: Among): number {
  let count = 0;
  for (const mark of marks) if (among?.has(mark)) count++;
  return count;
}

/** The part of `marks` that is in `among`, from 0 to 1. */
export const shareIn = (marks: number[], among: Among): number => countIn(marks, among) / (marks.length || 1);

/** The marks of the line that a finding cites, alone and with each neighbour. */
export function citedMarks({ frame, line, quote }: Pick<Finding, 'frame' | 'line' | 'quote'>): number[] {
  const at = (line ?? 0) - (frame?.start ?? 0);
  const cited = frame?.lines[at];
  if (!frame || cited === undefined) return marksOf(quote.split('\n'));
  const [above = '', below = ''] = [
    frame.lines.slice(0, at).findLast(isFilled),
    frame.lines.slice(at + 1).find(isFilled),
  ];
  const neighbours = new Set([...marksOf([above]), ...marksOf([below])]);
  return marksOf([above, cited, below]).filter((mark) => !neighbours.has(mark));
}

const isFilled = (line: string) => line.trim() !== '';
