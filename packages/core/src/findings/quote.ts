import { distanceFrom, type Quotable, squeeze } from './quotable.ts';

/** A quote as squeezed pieces that must appear in order. */
export interface Quote {
  /** `reach` is how far a piece may lie from the one before it. */
  pieces: { text: string; reach: number }[];
  /** The index of the longest piece, which is searched for first. */
  anchor: number;
  /** Enough to tell one place from another. `return null;` is not. */
  distinctive: boolean;
}

/** Where a quote stands, as indexes of rows. */
export interface QuoteMatch {
  first: number;
  last: number;
  /** In lines from the cited one; 0 when the quote covers it. */
  distance: number;
}

/** Line numbers and diff marks, as the material, `cat -n` and `grep -n` print them. */
const GUTTER = /^~?[+-]? ?(?:L?\d{1,7}(?: ?[:|│→] ?| |(?=[+-])|$)){0,2}[+-]?/;
const ELISION = /(?:\/\/|\/\*|#|\[|\() ?(?:\.\.\.|…)(?: ?\*\/|\]|\))?|\.\.\.|…/;
const NOT_QUOTED = /^(```\w*$|@@ |=== (line|file|receipt) )/;
/** Models skip lines without saying so, and a diff holds lines of the other side. */
const LINE_REACH = 2_000;
const ELISION_REACH = 20_000;
/** On each side of the cited line. It bounds the work on text that repeats itself. */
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
  const longest = kept.reduce((best, piece) => (piece.text.length > best.text.length ? piece : best), {
    text: '',
    reach,
  });
  if (weight === 0 || (weight < 3 && longest.text.length < 3)) return null;
  return { pieces: kept, anchor: kept.indexOf(longest), distinctive: weight >= 12 };
}

/** The occurrences of a quote, the nearest to the cited line first. */
export function findQuote(source: Quotable, quote: Quote, line: number | null): QuoteMatch[] {
  const { text, rows, starts } = source;
  const anchor = quote.pieces[quote.anchor]?.text ?? '';
  const earliest = text.indexOf(anchor);
  if (earliest < 0 || !quote.pieces.every((piece) => text.includes(piece.text))) return [];

  const cited = starts[lastUpTo(rows.length, (index) => (rows[index]?.after ?? 0) < (line ?? 0))] ?? 0;
  const rowAt = (offset: number) => lastUpTo(rows.length, (index) => (starts[index] ?? 0) <= offset);
  const places: QuoteMatch[] = [];
  const attempt = (at: number) => {
    const span = spanAround(text, quote, at);
    if (!span) return;
    const [first, last] = [rowAt(span[0]), rowAt(span[1] - 1)];
    if (!places.some((place) => place.first === first)) {
      places.push({ first, last, distance: distanceOf(source, first, last, line) });
    }
  };
  for (let at = text.indexOf(anchor, Math.max(cited, earliest)), tries = 0; at >= 0 && tries < MAX_TRIES; tries++) {
    attempt(at);
    at = text.indexOf(anchor, at + 1);
  }
  for (let at = cited, tries = 0; at > earliest && tries < MAX_TRIES; tries++) {
    at = text.lastIndexOf(anchor, at - 1);
    attempt(at);
  }
  const isRemoved = (place: QuoteMatch) => Number(rows[place.first]?.removed);
  return places.sort((a, b) => a.distance - b.distance || isRemoved(a) - isRemoved(b));
}

/** Where the whole quote begins and ends, given that its anchor stands at `at`. */
function spanAround(text: string, { pieces, anchor: index }: Quote, at: number): [number, number] | undefined {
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

/** The last index for which `holds` is true, or 0. It must be true for a leading stretch only. */
function lastUpTo(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function distanceOf({ rows }: Quotable, first: number, last: number, line: number | null): number {
  if (line === null) return 0;
  return rows.slice(first, last + 1).reduce((least, row) => Math.min(least, distanceFrom(row, line)), Infinity);
}
