import type { Finding } from '../result.ts';
import type { Hunk } from '../target/types.ts';

/** A line of a change or a file, with its numbers before and after the change. */
export interface Row {
  text: string;
  removed: boolean;
  added: boolean;
  before: number;
  after: number;
}

/** Text to look quotes up in. */
export interface Source {
  rows: Row[];
  /** The rows joined and squeezed, and where each begins in that. */
  text: string;
  starts: number[];
}

const FRAME_NEIGHBOURS = 2;
const FRAME_LINES = 12;
const FRAME_WIDTH = 400;

/** Leaves out what changes when a model copies text: spacing, wrapping and the style of quotation marks. */
export function squeeze(text: string): string {
  return text.replace(/[\s"'`‘’“”]+/g, '');
}

export function sourceOf(hunks: Hunk[]): Source {
  const rows: Row[] = [];
  const starts: number[] = [];
  const squeezed: string[] = [];
  let length = 0;
  for (const hunk of hunks) {
    let [before, after] = [hunk.oldStart, hunk.newStart];
    for (const line of hunk.lines) {
      const row = { text: line.slice(1), removed: line[0] === '-', added: line[0] === '+', before, after };
      if (!row.added) before++;
      if (!row.removed) after++;
      const text = squeeze(row.text);
      rows.push(row);
      starts.push(length);
      squeezed.push(text);
      length += text.length;
    }
  }
  return { rows, starts, text: squeezed.join('') };
}

/** A removed line has only its old number. */
export function numberOf(row: Row): number {
  return row.removed ? row.before : row.after;
}

/** The rows from `first` to `last` and their neighbours, from the side of the change that the first is on. */
export function frameOf({ rows }: Source, first: number, last: number): Finding['frame'] {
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
