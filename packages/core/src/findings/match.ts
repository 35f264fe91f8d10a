/** What the matcher needs to know of a finding. */
export interface Matchable {
  title: string;
  problem?: string | null;
  file?: string | null;
  line?: number | null;
  quote?: string | null;
}

/** Indexes into the two lists, and how alike the findings are. */
export interface ScoredPair {
  a: number;
  b: number;
  score: number;
}

const MATCH = 0.25;
const NEAR = 0.15;

/** The `[indexInA, indexInB]` pairs that describe the same issue. */
export function matchFindings(a: readonly Matchable[], b: readonly Matchable[]): [number, number][] {
  return scorePairs(a, b)
    .filter(isMatch)
    .map((pair) => [pair.a, pair.b]);
}

export function scorePairs(a: readonly Matchable[], b: readonly Matchable[]): ScoredPair[] {
  const words = (one: Matchable) =>
    new Set(`${one.title} ${one.problem ?? ''}`.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));
  const right = b.map(words);
  return a.map(words).flatMap((x, i) =>
    right.map((y, j) => {
      const shared = [...x].filter((word) => y.has(word)).length;
      const apart = a[i]?.file && b[j]?.file && a[i].file !== b[j].file;
      return { a: i, b: j, score: (shared / (x.size + y.size - shared || 1)) * (apart ? 0.2 : 1) };
    }),
  );
}

export const isMatch = (pair: ScoredPair) => pair.score >= MATCH;
export const isNearMiss = (pair: ScoredPair) => pair.score >= NEAR && !isMatch(pair);
export const isRepeat = (pair: ScoredPair, x: Matchable, y: Matchable) =>
  pair.score >= 0.6 && x.file === y.file && x.line === y.line;
