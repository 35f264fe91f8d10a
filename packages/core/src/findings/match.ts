import { compareAll, type Likeness } from './likeness.ts';
import { squeeze } from './quotable.ts';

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

/** contributing/matching.md says how these were chosen. */
export const THRESHOLD = { nearMiss: 0.16, match: 0.295, repeat: 0.65 };

const NEARBY_LINES = 3;
const FAR_LINES = 20;
const SHORTEST_QUOTE = 12;
/** A finding says what it is about long before this many characters. */
const MAX_TEXT = 2_000;

type Profile = ReturnType<typeof profile>;

/** The `[indexInA, indexInB]` pairs that describe the same issue. A finding may be in several. */
export function matchFindings(a: readonly Matchable[], b: readonly Matchable[]): [number, number][] {
  return scorePairs(a, b)
    .filter((pair) => pair.score >= THRESHOLD.match)
    .map((pair) => [pair.a, pair.b]);
}

/** The pairs that match, the surest first. */
export function surestMatches(pairs: ScoredPair[]): ScoredPair[] {
  return pairs.filter((pair) => pair.score >= THRESHOLD.match).sort((x, y) => y.score - x.score);
}

/** The pairs that fall just short of a match, the closest first. */
export function nearMisses(pairs: ScoredPair[]): ScoredPair[] {
  return pairs.filter((pair) => pair.score < THRESHOLD.match).sort((x, y) => y.score - x.score);
}

/** Every pair that is at least a near miss, in the order of `a` and then `b`. */
export function scorePairs(a: readonly Matchable[], b: readonly Matchable[]): ScoredPair[] {
  if (a.length === 0 || b.length === 0) return [];
  const pairs: (ScoredPair & { x: Profile; y: Profile })[] = [];
  // Short lists cannot show which words are merely the subject of the change, so their pairs look more alike.
  const context = Math.min(1, (a.length + b.length) / 8) ** 0.15;
  compareAll(a.map(profile), b.map(profile), (x, y, likeness) => {
    const score = Math.min(1, scoreOf(x, y, likeness, context));
    if (score < THRESHOLD.nearMiss) return;
    pairs.push({ a: x.index, b: y.index, score, x, y });
    x.best = Math.max(x.best, score);
    y.best = Math.max(y.best, score);
  });
  // A pair is doubtful when either finding has a much better partner.
  return pairs
    .map(({ a, b, score, x, y }) => ({ a, b, score: score * Math.sqrt(score / Math.max(x.best, y.best)) }))
    .filter((pair) => pair.score >= THRESHOLD.nearMiss);
}

function profile(finding: Matchable, index: number) {
  const cut = (text?: string | null) => (text ?? '').slice(0, MAX_TEXT);
  const [title, problem, quote] = [cut(finding.title), cut(finding.problem), cut(finding.quote)];
  const path = finding.file ? `/${finding.file.replaceAll('\\', '/').replace(/^(\.?\/)+/, '')}` : '';
  return {
    index,
    wording: { title, problem, quote },
    text: `${title}\n${problem}`.toLowerCase().trim(),
    path,
    fileName: path.slice(path.lastIndexOf('/') + 1).toLowerCase(),
    line: finding.line ?? null,
    quote: squeeze(quote),
    best: 0,
  };
}

function scoreOf(x: Profile, y: Profile, likeness: Likeness, context: number): number {
  // Sharing names alone is how two bugs in one function look.
  const text = likeness.overall * context * (likeness.fault > 0 ? 1 : 0.5);

  if (x.path && y.path && !(x.fileName === y.fileName && (x.path.endsWith(y.path) || y.path.endsWith(x.path)))) {
    if (text < THRESHOLD.nearMiss) return 0;
    // One bug can be cited at the caller and at the callee, but then one finding tends to name the other's file.
    const linked = x.fileName !== y.fileName && (x.text.includes(y.fileName) || y.text.includes(x.fileName));
    return linked ? 0.8 * text : Math.min(0.5 * text, 0.9 * THRESHOLD.match);
  }
  const apart = x.path && y.path && x.line !== null && y.line !== null ? Math.abs(x.line - y.line) : undefined;
  const quoted = x.quote.length >= SHORTEST_QUOTE && y.quote.length >= SHORTEST_QUOTE;
  const sameQuote = quoted && (x.quote.includes(y.quote) || y.quote.includes(x.quote));
  const otherQuote = quoted && !sameQuote;
  // One kind of bug in two functions reads almost alike, so with a quote each the host has to pair them.
  if (apart !== undefined && apart > FAR_LINES && !sameQuote) {
    return otherQuote ? Math.min(0.5 * text, 0.9 * THRESHOLD.match) : 0.7 * text;
  }
  if (x.text !== '' && x.text === y.text) return 1;
  // Where the place is agreed, the question left is whether the fault is the same. Without a quote, some of the words
  // that they share are names that cannot be told from the rest.
  const inOnePlace = (x.quote || y.quote ? 1.2 : 0.7) * likeness.fault * context + 0.6 * text;
  if (sameQuote || apart === 0) return Math.max(THRESHOLD.nearMiss, inOnePlace);
  const nearby = apart !== undefined && apart <= NEARBY_LINES && !likeness.namesDiffer;
  return nearby ? 0.85 * inOnePlace : text;
}
