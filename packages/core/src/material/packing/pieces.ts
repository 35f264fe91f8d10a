import type { Hunk, TargetFile } from '../../model/target.ts';

/**
 * The format of the material. A row of content begins with a digit, `-` or `~` and holds no line break, so nothing
 * in a file can pass for one of our own lines, which begin with `===`.
 */

/** A longer line goes on in rows marked `~`, so that a part can end, and a receipt stand, near any byte. */
const MAX_ROW_BYTES = 8000;
const MAX_NAME_LENGTH = 1024;
const NOT_PLAIN = /[^\t -~]/;
/** What could start a line, drive a terminal, or make code read otherwise than it runs. */
const UNSAFE = /(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const spellOut = (text: string) =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const quote = (name: string): string =>
  spellOut(JSON.stringify(name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH)}…` : name));

/** A hunk as it is printed: `rows` are its lines made safe, and `bytes` counts its header too. */
export interface PrintedHunk {
  /** The number of the first row that has one. */
  start: number;
  rows: string[];
  bytes: number;
}

export const isNumbered = (row: string): boolean => row[0] !== '-' && row[0] !== '~';

export function toPrintedHunk({ newStart, lines }: Pick<Hunk, 'newStart' | 'lines'>): PrintedHunk {
  const isPlain = lines.every((line) => line.length <= MAX_ROW_BYTES && !NOT_PLAIN.test(line));
  return measure(newStart, isPlain ? lines : lines.flatMap(toRows), isPlain);
}

function toRows(line: string): string[] {
  const safe = spellOut(line);
  if (Buffer.byteLength(safe) <= MAX_ROW_BYTES) return [safe];
  const bytes = Buffer.from(safe);
  const rows: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = start + MAX_ROW_BYTES;
    // A byte of the form 10xxxxxx is the inside of a character.
    while ((bytes[end] ?? 0) >> 6 === 0b10) end--;
    rows.push((start === 0 ? '' : `~${line[0]}`) + bytes.toString('utf8', start, end));
  }
  return rows;
}

export function measure(start: number, rows: string[], isAscii = false): PrintedHunk {
  let bytes = hunkHeader(start, rows).length;
  let number = start;
  for (const row of rows) {
    bytes += (isAscii ? row.length : Buffer.byteLength(row)) + 1;
    if (isNumbered(row)) bytes += digits(number++);
  }
  return { start, rows, bytes };
}

const digits = (number: number): number => (number < 10 ? 1 : 1 + digits(number / 10));

function hunkHeader(start: number, [first = '']: string[]): string {
  const continuesLine = first.startsWith('~') && !first.startsWith('~-');
  return `=== line ${continuesLine ? start - 1 : start || 1}\n`;
}

export function printHunk({ start, rows }: PrintedHunk): string {
  let text = hunkHeader(start, rows);
  let number = start;
  for (const row of rows) text += isNumbered(row) ? `${number++}${row}\n` : `${row}\n`;
  return text;
}

function fileHeader({ path, change, remark }: TargetFile, isExcerpt = false): string {
  const facts = [change, remark && quote(remark), isExcerpt && 'in part: the rest is reviewed separately'];
  return `=== file ${quote(path)} (${facts.filter(Boolean).join('; ')})\n`;
}

/** A file, or as much of one as a part can hold. */
export interface Piece {
  path: string;
  header: string;
  blocks: PrintedHunk[];
  bytes: number;
}

/** Upper bounds on what printing adds to a block, and to a row. */
const HEADER_BYTES = 32;
const rowOverhead = (number: number) => String(number).length + 1;

export const bytesOf = (items: readonly { bytes: number }[]): number =>
  items.reduce((sum, { bytes }) => sum + bytes, 0);

export const makePiece = (path: string, header: string, blocks: PrintedHunk[]): Piece => ({
  path,
  header,
  blocks,
  bytes: Buffer.byteLength(header) + bytesOf(blocks),
});

export const wholePiece = (file: TargetFile): Piece =>
  makePiece(file.path, fileHeader(file), file.hunks.map(toPrintedHunk));

export const printPiece = ({ header, blocks }: Piece): string => header + blocks.map(printHunk).join('');

/** Splits a file between its hunks, and inside a hunk only when that is itself too large. */
export function splitPiece(file: TargetFile, { blocks }: Piece, capacity: number): Piece[] {
  const header = fileHeader(file, true);
  const room = capacity - Buffer.byteLength(header);
  const pieces: Piece[] = [];
  let taken: PrintedHunk[] = [];
  let used = 0;
  for (const block of blocks.flatMap((whole) => (whole.bytes > room ? splitHunk(whole, room) : whole))) {
    if (used + block.bytes > room) {
      pieces.push(makePiece(file.path, header, taken));
      taken = [];
      used = 0;
    }
    taken.push(block);
    used += block.bytes;
  }
  return [...pieces, makePiece(file.path, header, taken)];
}

function splitHunk({ start, rows }: PrintedHunk, room: number): PrintedHunk[] {
  const blocks: PrintedHunk[] = [];
  let first = { index: 0, number: start };
  let number = start;
  let used = HEADER_BYTES;
  rows.forEach((row, index) => {
    const bytes = Buffer.byteLength(row) + rowOverhead(number);
    if (used + bytes > room) {
      blocks.push(measure(first.number, rows.slice(first.index, index)));
      first = { index, number };
      used = HEADER_BYTES;
    }
    used += bytes;
    if (isNumbered(row)) number++;
  });
  return [...blocks, measure(first.number, rows.slice(first.index))];
}
