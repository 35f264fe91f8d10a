import type { Terms } from './terms.ts';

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

interface Entry {
  /** Of the finding, in its list. */
  index: number;
  users: Users;
  weight: number;
  name: boolean;
}

interface Vector {
  entries: Entry[];
  norm: number;
  faultNorm: number;
}

/** The products of one pair. `namedX` is the part of x's plain words that y shows to be names; `namedY` the reverse. */
interface Sums {
  all: number;
  fault: number;
  namedX: number;
  namedY: number;
}

/** The findings that use a term: how many in all, and those of the second list. */
interface Users {
  count: number;
  inB: Entry[];
}

/** Calls `visit` for each pair that shares a term, in order. The work grows with the terms shared. */
export function compareAll(a: Terms[], b: Terms[], visit: (i: number, j: number, likeness: Likeness) => void): void {
  const usersOf = new Map<string, Users>();
  const listUsers = (terms: Terms, index: number) => {
    const entries: Entry[] = [];
    terms.forEach(({ weight, uses, name }, key) => {
      const users = usersOf.get(key) ?? { count: 0, inB: [] };
      if (users.count === 0) usersOf.set(key, users);
      if (weight > 0) users.count++;
      entries.push({ index, users, weight: uses > 1 ? weight * (1 + 0.3 * Math.log(uses)) : weight, name });
    });
    return entries;
  };
  const [entriesA, entriesB] = [a.map(listUsers), b.map(listUsers)];
  const [vectorsA, vectorsB] = [entriesA.map(weigh), entriesB.map(weigh)];
  for (const entry of entriesB.flat()) entry.users.inB.push(entry);

  vectorsA.forEach((x, i) => {
    const sums: (Sums | undefined)[] = new Array(b.length).fill(undefined);
    for (const own of x.entries) accumulate(sums, own);
    sums.forEach((sum, j) => {
      const y = vectorsB[j];
      if (!sum || !y) return;
      visit(i, j, {
        overall: cosine(sum.all, x.norm, y.norm),
        fault: cosine(sum.fault, x.faultNorm - sum.namedX, y.faultNorm - sum.namedY),
        namesDiffer: sum.all === sum.fault && x.norm > x.faultNorm && y.norm > y.faultNorm,
      });
    });
  });
}

function accumulate(sums: (Sums | undefined)[], own: Entry): void {
  for (const other of own.users.inB) {
    const sum = sums[other.index] ?? { all: 0, fault: 0, namedX: 0, namedY: 0 };
    sums[other.index] = sum;
    sum.all += own.weight * other.weight;
    if (own.name) sum.namedY += other.name ? 0 : other.weight * other.weight;
    else if (other.name) sum.namedX += own.weight * own.weight;
    else sum.fault += own.weight * other.weight;
  }
}

/** A term that more than two findings use is the subject of the change, not the mark of one issue. */
function weigh(entries: Entry[]): Vector {
  let [norm, faultNorm] = [0, 0];
  for (const entry of entries) {
    const { count } = entry.users;
    entry.weight = Math.round(UNIT * entry.weight * (count > 2 ? (2 / count) ** 0.4 : 1));
    norm += entry.weight ** 2;
    if (!entry.name) faultNorm += entry.weight ** 2;
  }
  return { entries, norm, faultNorm };
}

/** Leans towards the shorter text, since one reviewer may write a line where the other writes a paragraph. */
function cosine(product: number, x: number, y: number): number {
  const short = Math.max(LEAST, Math.min(x, y));
  const long = Math.max(LEAST, x, y);
  return Math.min(1, product / (short * (long / short) ** 0.4));
}
