import widthOf from 'string-width';
import wrapAnsi from 'wrap-ansi';

const TAB_STOP = 4;
const GAP = '  ';
const NARROWEST_CELL = 24;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the slashes in a link's address are not on the screen
const UP_TO_SLASH = /(?:\x1b\][^\x1b]*\x1b\\|[^/])*\/|.+/g;

export { widthOf };

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(width - widthOf(text), 0));

export function expandTabs(line: string): string {
  return line.replace(/([^\t]*)\t/gy, (_, before) => before + ' '.repeat(TAB_STOP - (widthOf(before) % TAB_STOP)));
}

export function truncated(text: string, width: number): string {
  return widthOf(text) <= width ? text : `${wrap(text, width - 1, { anywhere: true })[0]}…`;
}

/** Breaks one line at spaces, a long path after a slash, and any other long word inside. With `anywhere`, each row is filled and keeps its spaces. */
export function wrap(line: string, width: number, { anywhere = false } = {}): string[] {
  const text = anywhere ? line : line.replace(/[^ ]+/g, (word) => splitPath(word, width));
  return wrapAnsi(text, width, { hard: true, wordWrap: !anywhere, trim: !anywhere }).split('\n');
}

/** Puts a space wherever the path has to break. No two of the pieces fit on one row, so the space is never seen. */
function splitPath(word: string, width: number): string {
  if (word.length <= width) return word;
  const pieces: string[] = [];
  let room = 0;
  for (const [name] of word.matchAll(UP_TO_SLASH)) {
    const size = widthOf(name);
    if (size > width) return word;
    if (size > room) room = width;
    pieces.push(room === width && pieces.length > 0 ? ` ${name}` : name);
    room -= size;
  }
  return pieces.join('');
}

/** Puts `lead` before the first line, and as much space before the others. */
export function hanging(lead: string, lines: string[]): string[] {
  const indent = ' '.repeat(widthOf(lead));
  return lines.map((line, index) => (index === 0 ? lead + line : line && indent + line));
}

/** Aligned lines, without line ends. Cells may be coloured; text from outside must already be one clean line. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const fill = (cell: string, column: number) => padded(cell, widths[column] ?? 0);
  return rows.map((row) => row.map(fill).join(GAP).trimEnd());
}

/** The same, with the last cell of each row wrapped under itself. */
export function fitColumns(rows: readonly (readonly string[])[], columns = Number.POSITIVE_INFINITY): string[] {
  const leads = alignColumns(rows.map((row) => [...row.slice(0, -1), '|'])).map((line) => line.slice(0, -1));
  return leads.flatMap((lead, index) =>
    hanging(lead, wrap(rows[index]?.at(-1) ?? '', Math.max(columns - widthOf(lead), NARROWEST_CELL))),
  );
}
