import { numberLines } from '../git/hunks.ts';
import type { Finding } from '../model/result.ts';
import type { Hunk } from '../model/target.ts';

/** A line of a change or a file, with its numbers before and after the change. */
export interface Row {
  text: string;
  removed: boolean;
  added: boolean;
  before: number;
  after: number;
}

/** Text to look quotes up in. */
export interface Quotable {
  rows: Row[];
  /** The rows joined and squeezed, and where each begins in that. */
  text: string;
  starts: number[];
}

const FRAME_NEIGHBOURS = 2;
const FRAME_LINES = 12;
const FRAME_WIDTH = 400;

/** Spacing, the style of quotation marks, and invisible characters, which the material spells out as `\uXXXX`. */
const CHANGED_BY_COPYING =
  /[^!#-&(-_a-~\xa1-\uffff]|[\s‘’“”\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069]|\\u[\da-f]{4}/g;

/** Leaves out what changes when a model copies text. */
export function squeeze(text: string): string {
  return text.replace(CHANGED_BY_COPYING, '').normalize();
}

export function quotableOf(hunks: Hunk[]): Quotable {
  const rows: Row[] = [];
  const starts: number[] = [];
  const squeezed: string[] = [];
  let length = 0;
  for (const { line, before, after } of hunks.flatMap(numberLines)) {
    const row = { text: line.slice(1), removed: line[0] === '-', added: line[0] === '+', before, after };
    const text = squeeze(row.text);
    rows.push(row);
    starts.push(length);
    squeezed.push(text);
    length += text.length;
  }
  return { rows, starts, text: squeezed.join('') };
}

/** The material gives a removed line no number, so a reviewer cites a neighbour, or works out its old number. */
export function distanceFrom(row: Row, line: number): number {
  if (!row.removed) return Math.abs(row.after - line);
  return row.before === line ? 0 : Math.min(Math.abs(row.after - line), Math.abs(row.after - 1 - line));
}

/** The line to open the file at: for a removed line, the one in its place, or its old number if the file is gone. */
export function lineOf({ rows }: Quotable, index: number): number | null {
  const row = rows[index];
  if (!row?.removed) return row?.after ?? null;
  if (row.after === 0 || rows.every(({ removed }) => removed)) return row.before;
  return rows.some(({ removed, after }) => !removed && after === row.after) ? row.after : Math.max(1, row.after - 1);
}

/** The rows from `first` to `last` and their neighbours, from the side of the change that the first is on. */
export function frameOf({ rows }: Quotable, first: number, last: number): Finding['frame'] {
  const cited = rows[first];
  if (!cited) return undefined;
  const side = cited.removed ? 'before' : 'after';
  const walk = (step: number, count: number) => {
    const found: Row[] = [];
    for (let at = first + step, row = rows[at]; row && found.length < count; at += step, row = rows[at]) {
      if (cited.removed ? row.added : row.removed) continue;
      if (row[side] !== cited[side] + step * (found.length + 1)) break;
      found.push(row);
    }
    return found;
  };
  const above = walk(-1, FRAME_NEIGHBOURS).reverse();
  const below = walk(1, Math.min(last - first, FRAME_LINES) + FRAME_NEIGHBOURS);
  const lines = [...above, cited, ...below].map(({ text }) =>
    text.length > FRAME_WIDTH ? `${text.slice(0, FRAME_WIDTH)}…` : text,
  );
  return { start: cited[side] - above.length, lines };
}
