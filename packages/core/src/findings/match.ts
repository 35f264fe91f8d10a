import { compareAll, type Likeness } from './likeness.ts';
import { squeeze } from './source.ts';
import { termReader } from './terms.ts';

/** What the matcher reads of a finding. */
export interface Matchable {
  title: string;
  problem?: string | null;
  file?: string | null;
  line?: number | null;
  quote?: string | null;
}

/** Indexes into the two lists, and how alike the two findings are. */
export interface ScoredPair {
  a: number;
  b: number;
  score: number;
}

/** references/matching.md says how these were chosen. */
export const THRESHOLD = { nearMiss: 0.12, match: 0.21, repeat: 0.5 };

const NEARBY_LINES = 3;
const FAR_LINES = 20;
/** A finding says what it is about long before this many characters. */
const MAX_TEXT = 2_000;

type Profile = ReturnType<typeof profile>;

/** The `[indexInA, indexInB]` pairs that describe the same issue. A finding may be in several. */
export function matchFindings(a: readonly Matchable[], b: readonly Matchable[]): [number, number][] {
  return scorePairs(a, b)
    .filter((pair) => pair.score >= THRESHOLD.match)
    .map((pair) => [pair.a, pair.b]);
}

/** The pairs that fall just short of a match, the closest first. */
export function nearMisses(pairs: ScoredPair[]): ScoredPair[] {
  return pairs.filter((pair) => pair.score < THRESHOLD.match).sort((x, y) => y.score - x.score);
}

/** Every pair that is at least a near miss, in the order of `a` and then `b`. */
export function scorePairs(a: readonly Matchable[], b: readonly Matchable[]): ScoredPair[] {
  if (a.length === 0 || b.length === 0) return [];
  const read = termReader();
  const [left, right] = [a.map((one) => profile(one, read)), b.map((one) => profile(one, read))];
  const pairs: (ScoredPair & { x: Profile; y: Profile })[] = [];
  const termsOf = (list: Profile[]) => list.map((one) => one.terms);
  compareAll(termsOf(left), termsOf(right), (i, j, likeness) => {
    const x = left[i];
    const y = right[j];
    if (!x || !y) return;
    const score = scoreOf(x, y, likeness);
    if (score < THRESHOLD.nearMiss) return;
    pairs.push({ a: i, b: j, score, x, y });
    x.best = Math.max(x.best, score);
    y.best = Math.max(y.best, score);
  });
  // A pair is doubtful when either finding has a much better partner.
  return pairs
    .map(({ a, b, score, x, y }) => ({ a, b, score: score * Math.sqrt(score / Math.max(x.best, y.best)) }))
    .filter((pair) => pair.score >= THRESHOLD.nearMiss);
}

function profile({ title, problem, file, line, quote }: Matchable, read: ReturnType<typeof termReader>) {
  const cut = (text?: string | null) => (text ?? '').slice(0, MAX_TEXT);
  const path = file ? `/${file.replaceAll('\\', '/').replace(/^(\.?\/)+/, '')}` : '';
  return {
    terms: read(cut(title), cut(problem), cut(quote)),
    text: `${cut(title)}\n${cut(problem)}`.toLowerCase(),
    path,
    fileName: path.slice(path.lastIndexOf('/') + 1).toLowerCase(),
    line: line ?? null,
    quote: squeeze(cut(quote)),
    best: 0,
  };
}

function scoreOf(x: Profile, y: Profile, { overall, fault, namesDiffer }: Likeness): number {
  const identical = x.text === y.text;
  // Sharing names alone is how two bugs in one function look; sharing none, how one kind of bug in two places does.
  const doubt = Math.min(1, 0.6 + 4 * fault) * (namesDiffer ? 0.7 : 1);
  const text = identical ? 1 : (0.8 * overall + 0.2 * fault) * doubt;

  if (x.path && y.path && !x.path.endsWith(y.path) && !y.path.endsWith(x.path)) {
    // One bug can be cited at the caller and at the callee, but then one finding tends to name the other's file.
    const linked = x.fileName !== y.fileName && (x.text.includes(y.fileName) || y.text.includes(x.fileName));
    return linked && !identical ? 0.8 * text : Math.min(0.5 * text, 0.9 * THRESHOLD.match);
  }
  const apart = x.path && y.path && x.line !== null && y.line !== null ? Math.abs(x.line - y.line) : undefined;
  const quoted = x.quote.length >= 12 && y.quote.length >= 12;
  const sameQuote = quoted && (x.quote.includes(y.quote) || y.quote.includes(x.quote));
  const otherQuote = quoted && !sameQuote;
  if (sameQuote || apart === 0 || (apart !== undefined && apart <= NEARBY_LINES && !otherQuote && !namesDiffer)) {
    // The place is agreed, so names add little: the question left is whether the fault is the same.
    return identical ? 1 : Math.min(1, 1.4 * fault + 0.3 * overall);
  }
  if (apart === undefined || apart <= FAR_LINES) return text * (otherQuote ? 0.9 : 1);
  return (otherQuote ? 0.5 : 0.7) * text;
}
