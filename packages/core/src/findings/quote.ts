import { numberOf, type Source, squeeze } from './source.ts';

/** A quote as squeezed pieces that must appear in order. */
export interface Quote {
  /** `reach` is how far a piece may lie from the one before it. */
  pieces: { text: string; reach: number }[];
  /** Enough to tell one place from another. `return null;` is not. */
  distinctive: boolean;
}

/** Where a quote stands, as indexes of rows. */
export interface Place {
  first: number;
  last: number;
  /** In lines from the cited one; 0 when the quote covers it. */
  distance: number;
}

/** Line numbers and diff marks, as the material, `cat -n` and `grep -n` print them. */
const GUTTER = /^[+-]? ?(?:L?\d{1,7}(?: ?[:|│→] ?| |(?=[+-])|$)){0,2}[+-]?/;
const ELISION = /(?:\/\/|\/\*|#|\[|\() ?(?:\.\.\.|…)(?: ?\*\/|\]|\))?|\.\.\.|…/;
const NOT_QUOTED = /^(```\w*$|@@ )/;
/** Models skip lines without saying so, and a diff holds lines of the other side. */
const LINE_REACH = 2_000;
const ELISION_REACH = 20_000;
/** Bounds the work on text that repeats itself. */
const MAX_TRIES = 200;
const MAX_PIECES = 100;

/** Null when the quote could prove nothing: it is empty, or mere punctuation such as `}`. */
export function readQuote(quote: string): Quote | null {
  const pieces: Quote['pieces'] = [];
  let reach = LINE_REACH;
  for (const raw of quote.split('\n')) {
    const line = raw.trim().replace(/\s+/g, ' ');
    if (NOT_QUOTED.test(line)) continue;
    for (const [index, part] of line.replace(GUTTER, '').split(ELISION).entries()) {
      if (index > 0) reach = ELISION_REACH;
      const text = squeeze(part);
      if (!text) continue;
      pieces.push({ text, reach });
      reach = LINE_REACH;
    }
  }
  const kept = pieces.slice(0, MAX_PIECES);
  // In bytes, so that a few Chinese characters weigh as much as the words they stand for.
  const weight = Buffer.byteLength(kept.map(({ text }) => text.replace(/[^\p{L}\p{N}]+/gu, '')).join(''));
  return weight === 0 ? null : { pieces: kept, distinctive: weight >= 12 };
}

/** The occurrences of a quote, the nearest to the cited line first. */
export function findQuote(source: Source, quote: Quote, line: number | null): Place[] {
  const anchor = quote.pieces.reduce((longest, piece) => (piece.text.length > longest.text.length ? piece : longest));
  const index = quote.pieces.indexOf(anchor);
  const firstAt = source.text.indexOf(anchor.text);
  if (firstAt < 0) return [];

  const tries: { at: number; distance: number }[] = [];
  for (let at = firstAt; at >= 0; ) {
    const row = rowAt(source, at);
    tries.push({ at, distance: distanceOf(source, row, row, line) });
    at = source.text.indexOf(anchor.text, source.starts[row + 1] ?? source.text.length);
  }
  const places: Place[] = [];
  for (const { at } of tries.sort((a, b) => a.distance - b.distance).slice(0, MAX_TRIES)) {
    const span = spanAround(source.text, quote, index, at);
    if (!span) continue;
    const [first, last] = [rowAt(source, span[0]), rowAt(source, span[1] - 1)];
    places.push({ first, last, distance: distanceOf(source, first, last, line) });
  }
  return places.sort((a, b) => a.distance - b.distance);
}

/** Where the whole quote begins and ends, given that piece `index` stands at `at`. */
function spanAround(text: string, { pieces }: Quote, index: number, at: number): [number, number] | undefined {
  let [start, end] = [at, at];
  for (const piece of pieces.slice(index)) {
    const found = text.slice(end, end + piece.reach + piece.text.length).indexOf(piece.text);
    if (found < 0) return undefined;
    end += found + piece.text.length;
  }
  for (const [before, piece] of [...pieces.slice(0, index).entries()].reverse()) {
    const from = Math.max(0, start - (pieces[before + 1]?.reach ?? 0) - piece.text.length);
    const found = text.slice(from, start).lastIndexOf(piece.text);
    if (found < 0) return undefined;
    start = from + found;
  }
  return [start, end];
}

function rowAt({ starts }: Source, offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

function distanceOf({ rows }: Source, first: number, last: number, line: number | null): number {
  if (line === null) return 0;
  return rows.slice(first, last + 1).reduce((least, row) => Math.min(least, Math.abs(numberOf(row) - line)), Infinity);
}
