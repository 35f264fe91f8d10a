import { bytesOf, type Piece, printPiece } from './pieces.ts';
import { RECEIPT_BYTES, receiptsFor, withReceipts } from './receipts.ts';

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
