import type { TargetFile } from '../../model/target.ts';
import { type Block, fileHeader, isNumbered, measure, printBlock, toBlock } from './rows.ts';

/** A file, or as much of one as a shard can hold. */
export interface Piece {
  path: string;
  header: string;
  blocks: Block[];
  bytes: number;
}

/** Upper bounds on what printing adds to a block, and to a row. */
const HEADER_BYTES = 32;
const rowOverhead = (number: number) => String(number).length + 1;

export const bytesOf = (items: readonly { bytes: number }[]): number =>
  items.reduce((sum, { bytes }) => sum + bytes, 0);

export const makePiece = (path: string, header: string, blocks: Block[]): Piece => ({
  path,
  header,
  blocks,
  bytes: Buffer.byteLength(header) + bytesOf(blocks),
});

export const wholePiece = (file: TargetFile): Piece => makePiece(file.path, fileHeader(file), file.hunks.map(toBlock));

export const printPiece = ({ header, blocks }: Piece): string => header + blocks.map(printBlock).join('');

/** Splits a file between its hunks, and inside a hunk only when that is itself too large. */
export function splitPiece(file: TargetFile, { blocks }: Piece, capacity: number): Piece[] {
  const header = fileHeader(file, true);
  const room = capacity - Buffer.byteLength(header);
  const pieces: Piece[] = [];
  let taken: Block[] = [];
  let used = 0;
  for (const block of blocks.flatMap((whole) => (whole.bytes > room ? splitBlock(whole, room) : whole))) {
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

function splitBlock({ start, rows }: Block, room: number): Block[] {
  const blocks: Block[] = [];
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
