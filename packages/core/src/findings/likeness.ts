import { remembering } from '../system/remembering.ts';
import { splitTokens, splitWords, type Word } from './words.ts';

/** How alike two findings read. Each figure is a cosine, from 0 to 1. */
export interface Likeness {
  /** Over all words. */
  overall: number;
  /** Over the words that are not names in either: what is said to be wrong. */
  fault: number;
  /** Both name code, and they share no name. */
  namesDiffer: boolean;
}

type Wording = Record<'title' | 'problem' | 'quote', string>;
type Worded = { wording: Wording };

/** A stem as one finding uses it. */
interface Use {
  weight: number;
  times: number;
  /** It comes from a name in the code, so it tells where the fault is rather than what it is. */
  name: boolean;
}

/** The products of one pair. `namedX` is the part of x's plain words that y shows to be names; `namedY` the reverse. */
interface Sums {
  all: number;
  fault: number;
  namedX: number;
  namedY: number;
}

/** Weights are whole numbers of this part of 1, so that sums are exact in whichever order the lists come. */
const UNIT = 256;
/** A text counts as at least this many words: sharing two words of three proves little. */
const LEAST = 6 * UNIT ** 2;
const PROBLEM_WEIGHT = 0.8;

/** Calls `visit` for each pair, in the order of `a` and then `b`. */
export function compareAll<T extends Worded>(a: T[], b: T[], visit: (x: T, y: T, likeness: Likeness) => void): void {
  const vectors = weighWords([...a, ...b]);
  const columns = vectors.slice(a.length).map((y) => ({ y, sums: { all: 0, fault: 0, namedX: 0, namedY: 0 } }));
  const usesInB = remembering((): { other: Use; sums: Sums }[] => []);
  for (const { y, sums } of columns) for (const [stem, other] of y.uses) usesInB(stem).push({ other, sums });

  for (const x of vectors.slice(0, a.length)) {
    for (const [stem, own] of x.uses) for (const { other, sums } of usesInB(stem)) addProduct(sums, own, other);
    for (const { y, sums } of columns) {
      const namesDiffer = sums.all === sums.fault && x.norm > x.faultNorm && y.norm > y.faultNorm;
      visit(x.finding, y.finding, {
        // One kind of bug in two places differs in little but the names, so it takes more words to tell.
        overall: cosine(sums.all, x.norm, y.norm, namesDiffer ? 2 * LEAST : LEAST),
        fault: cosine(sums.fault, x.faultNorm - sums.namedX, y.faultNorm - sums.namedY, LEAST),
        namesDiffer,
      });
      sums.all = sums.fault = sums.namedX = sums.namedY = 0;
    }
  }
}

function addProduct(sums: Sums, own: Use, other: Use): void {
  sums.all += own.weight * other.weight;
  if (own.name) sums.namedY += other.name ? 0 : other.weight * other.weight;
  else if (other.name) sums.namedX += own.weight * own.weight;
  else sums.fault += own.weight * other.weight;
}

function countWords({ title, problem, quote }: Wording, wordsOf: (token: string) => Word[]): Map<string, Use> {
  const uses = new Map<string, Use>();
  const count = (text: string, scale: number) => {
    for (const token of splitTokens(text)) {
      for (const { stem, weight, name } of wordsOf(token)) {
        const use = uses.get(stem) ?? { weight: 0, times: 0, name };
        uses.set(stem, use);
        use.weight = Math.max(use.weight, weight * scale);
        use.name ||= name || scale === 0;
        if (scale > 0) use.times++;
      }
    }
  };
  count(title, 1);
  count(problem, PROBLEM_WEIGHT);
  // The quote weighs nothing. It marks the words that merely name the code, which two bugs on one line share.
  count(quote, 0);
  return uses;
}

function weighWords<T extends Worded>(findings: T[]) {
  const wordsOf = remembering(splitWords);
  const counted = findings.map((finding) => ({ finding, uses: countWords(finding.wording, wordsOf) }));
  const users = new Map<string, number>();
  for (const { uses } of counted) {
    for (const [stem, { times }] of uses) if (times > 0) users.set(stem, (users.get(stem) ?? 0) + 1);
  }

  return counted.map(({ finding, uses }) => {
    let [norm, faultNorm] = [0, 0];
    for (const [stem, use] of uses) {
      if (use.times === 0) continue;
      // A word that more than two findings use is the subject of the change, not the mark of one issue.
      const rarity = Math.min(1, 2 / (users.get(stem) ?? 1)) ** 0.4;
      use.weight = Math.round(UNIT * use.weight * rarity * (1 + 0.5 * Math.log(use.times)));
      norm += use.weight ** 2;
      if (!use.name) faultNorm += use.weight ** 2;
    }
    return { finding, uses, norm, faultNorm };
  });
}

function cosine(product: number, x: number, y: number, least: number): number {
  return product / Math.sqrt(Math.max(least, x) * Math.max(least, y));
}
