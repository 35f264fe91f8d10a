import { createHash } from 'node:crypto';
import type { Target } from '../../model/target.ts';
import { outlineOf } from './outline.ts';
import { bytesOf, type Piece, printPiece, splitPiece } from './pieces.ts';

export const MAX_PART_BYTES = 120_000;

/** The material of one call. `text` and `receipts` are built when first read. */
export interface Part {
  /** A file that is larger than a part is in several. */
  files: string[];
  /** Begins and ends with a receipt's line. */
  readonly text: string;
  /** The exact size of `text` in UTF-8. */
  bytes: number;
  /** Those at the start, the middle and the end. */
  readonly receipts: string[];
  /** What `text` is printed from. */
  outline: string;
  pieces: Piece[];
}

export const printBody = (outline: string, pieces: Piece[]): string => outline + pieces.map(printPiece).join('');

export function makePart(outline: string, pieces: Piece[]): Part {
  let printed: { text: string; receipts: string[] } | undefined;
  const print = () => {
    const body = printBody(outline, pieces);
    const receipts = receiptsFor(body);
    return { text: withReceipts(body, receipts), receipts };
  };
  return {
    files: [...new Set(pieces.map(({ path }) => path))],
    bytes: RECEIPT_BYTES + Buffer.byteLength(outline) + bytesOf(pieces),
    outline,
    pieces,
    get text() {
      printed ??= print();
      return printed.text;
    },
    get receipts() {
      printed ??= print();
      return printed.receipts;
    },
  };
}

const receiptLine = (receipt = '') => `=== receipt ${receipt}\n`;

export const RECEIPT_BYTES = 3 * receiptLine('rcpt-00000000').length;

/** Three different tokens that follow from the body and are not in it. */
function receiptsFor(body: string): string[] {
  const digest = createHash('sha256').update(body).digest('hex');
  const tokens = new Set(digest.match(/.{8}/g)?.map((hex) => `rcpt-${hex}`));
  return [...tokens].filter((token) => !body.includes(token)).slice(0, 3);
}

/** Puts the receipts before the body, at the line end nearest its middle byte, and after it. */
export function withReceipts(body: string, [first, middle, last]: string[]): string {
  const bytes = Buffer.from(body);
  const half = bytes.length >> 1;
  const before = bytes.lastIndexOf('\n', half) + 1;
  const after = bytes.indexOf('\n', half) + 1;
  const at = half - before < after - half ? before : after;
  const [head, tail] = [bytes.toString('utf8', 0, at), bytes.toString('utf8', at)];
  return receiptLine(first) + head + receiptLine(middle) + tail + receiptLine(last);
}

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
