import type { Hunk } from '../model/target.ts';

/** A line of a hunk. On a side that lacks it, it has the number of the line that comes next there. */
export interface HunkLine {
  /** With its sign. */
  line: string;
  before: number;
  after: number;
  /** Of a removed line in the old file, of any other in the new. */
  number: number;
}

export function numberLines({ oldStart, newStart, lines }: Hunk): HunkLine[] {
  let [before, after] = [oldStart, newStart];
  return lines.map((line) => {
    const numbered = { line, before, after, number: line[0] === '-' ? before : after };
    // `\ No newline at end of file` is on neither side.
    if (line[0] !== '+' && line[0] !== '\\') before++;
    if (line[0] !== '-' && line[0] !== '\\') after++;
    return numbered;
  });
}
