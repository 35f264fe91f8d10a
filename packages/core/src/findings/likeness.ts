import type { Use } from './terms.ts';

/** How alike two findings read. Each figure is a cosine, from 0 to 1. */
export interface Likeness {
  /** Over all terms. */
  overall: number;
  /** Over the words that are not names in either: what is said to be wrong. */
  fault: number;
  /** Both name code, and they share no name. */
  namesDiffer: boolean;
}

/** Weights are whole numbers of this part of 1, so that sums are exact in whichever order the lists come. */
const UNIT = 256;
/** A text counts as at least this many words: sharing two words of three proves little. */
const LEAST = 8 * UNIT ** 2;

interface Vector {
  uses: Use[];
  norm: number;
  faultNorm: number;
}

/** The products of one pair. `namedX` is the part of x's plain words that y shows to be names; `namedY` the reverse. */
interface Sums {
  /** The finding of the first list that they are for. */
  row: number;
  all: number;
  fault: number;
  namedX: number;
  namedY: number;
}

/**
 * Calls `visit` for each pair that shares a term, in order. One reader must have read all of `a`, then all of `b`.
 * A pair whose `overall` cannot reach its floor is left out. The work grows with the terms shared.
 */
export function compareAll(
  a: Use[][],
  b: Use[][],
  floorFor: (i: number, j: number) => number,
  visit: (i: number, j: number, likeness: Likeness) => void,
): void {
  const [vectorsA, vectorsB] = [a.map(weigh), b.map(weigh)];
  for (const uses of b) uses.forEach(enter);

  // One set of sums serves every row: making one for each pair spent a quarter of the time collecting garbage.
  const sums = b.map((): Sums => ({ row: -1, all: 0, fault: 0, namedX: 0, namedY: 0 }));
  vectorsA.forEach((x, i) => {
    for (const own of x.uses) accumulate(sums, own, a.length);
    sums.forEach((sum, j) => {
      const y = vectorsB[j];
      if (sum.row !== i || !y) return;
      if (sum.all < floorFor(i, j) * Math.max(LEAST, Math.min(x.norm, y.norm))) return;
      visit(i, j, {
        overall: cosine(sum.all, x.norm, y.norm),
        fault: cosine(sum.fault, x.faultNorm - sum.namedX, y.faultNorm - sum.namedY),
        namesDiffer: sum.all === sum.fault && x.norm > x.faultNorm && y.norm > y.faultNorm,
      });
    });
  });
}

function enter(use: Use): void {
  if (use.term.inB) use.term.inB.push(use);
  else use.term.inB = [use];
}

function accumulate(sums: Sums[], own: Use, firstOfB: number): void {
  for (const other of own.term.inB ?? []) {
    const sum = sums[other.index - firstOfB];
    if (!sum) continue;
    if (sum.row !== own.index) {
      sum.row = own.index;
      sum.all = sum.fault = sum.namedX = sum.namedY = 0;
    }
    sum.all += own.weight * other.weight;
    if (own.name) sum.namedY += other.name ? 0 : other.weight * other.weight;
    else if (other.name) sum.namedX += own.weight * own.weight;
    else sum.fault += own.weight * other.weight;
  }
}

/** A term that more than two findings use is the subject of the change, not the mark of one issue. */
function weigh(uses: Use[]): Vector {
  let [norm, faultNorm] = [0, 0];
  for (const use of uses) {
    const rarity = use.term.count > 2 ? (2 / use.term.count) ** 0.4 : 1;
    const stress = use.times > 1 ? 1 + 0.3 * Math.log(use.times) : 1;
    use.weight = Math.round(UNIT * use.weight * rarity * stress);
    norm += use.weight * use.weight;
    if (!use.name) faultNorm += use.weight * use.weight;
  }
  return { uses, norm, faultNorm };
}

/** Leans towards the shorter text, since one reviewer may write a line where the other writes a paragraph. */
function cosine(product: number, x: number, y: number): number {
  const short = Math.max(LEAST, Math.min(x, y));
  const long = Math.max(LEAST, x, y);
  return Math.min(1, product / (short * (long / short) ** 0.4));
}
