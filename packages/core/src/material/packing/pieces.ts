import type { TargetFile } from '../../model/target.ts';
import { fileHeader, isNumbered, measure, type PrintedHunk, printHunk, toPrintedHunk } from './rows.ts';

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
