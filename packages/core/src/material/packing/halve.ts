import type { Target } from '../../model/target.ts';
import { outlineOf } from './outline.ts';
import { makePart, type Part } from './part.ts';
import { bytesOf, type Piece, splitPiece } from './pieces.ts';

/** A row can be nearly this long, and a model that cannot take it is of no use for a review. */
const SMALLEST_HALF = 9000;

/** Smaller parts with the same lines, for a model that cannot take this one. None where it is small already. */
export function halve({ pieces }: Part, { files, skipped }: Pick<Target, 'files' | 'skipped'>, sent = files): Part[] {
  // A little over half, or the last few rows would make a third part.
  const capacity = Math.max(SMALLEST_HALF, bytesOf(pieces) * 0.55);
  const groups: Piece[][] = [];
  let room = 0;
  for (const whole of pieces) {
    const file = whole.bytes > capacity && sent.find(({ path }) => path === whole.path);
    for (const piece of file ? splitPiece(file, whole, capacity) : [whole]) {
      if (piece.bytes > room) {
        groups.push([]);
        room = capacity;
      }
      groups.at(-1)?.push(piece);
      room -= piece.bytes;
    }
  }
  return groups.length > 1 ? groups.map((group) => makePart(outlineOf(files, skipped), group)) : [];
}
