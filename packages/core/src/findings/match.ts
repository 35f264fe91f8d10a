import { compareAll, type Likeness } from './likeness.ts';
import { squeeze } from './quotable.ts';
import { type WordingReader, wordingReader } from './terms.ts';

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
export const THRESHOLD = { nearMiss: 0.12, match: 0.225, repeat: 0.5 };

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
  const read = wordingReader();
  const [left, right] = [a.map((one) => profile(one, read)), b.map((one) => profile(one, read))];
  const pairs: (ScoredPair & { x: Profile; y: Profile })[] = [];
  // Short lists cannot show which words are merely the subject of the change, so their pairs look more alike.
  const context = Math.min(1, (a.length + b.length) / 8) ** 0.15;
  const usesOf = (list: Profile[]) => list.map((one) => one.uses);
  // Between two files only the text can make a pair, and most pairs are of that kind.
  const floorFor = (i: number, j: number) => {
    const x = left[i]?.fileName;
    const y = right[j]?.fileName;
    return x && y && x !== y ? THRESHOLD.nearMiss : 0;
  };
  compareAll(usesOf(left), usesOf(right), floorFor, (i, j, likeness) => {
    const x = left[i];
    const y = right[j];
    if (!x || !y) return;
    const score = Math.min(1, scoreOf(x, y, likeness, context));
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

function profile({ title, problem, file, line, quote }: Matchable, read: WordingReader) {
  const cut = (text?: string | null) => (text ?? '').slice(0, MAX_TEXT);
  const path = file ? `/${file.replaceAll('\\', '/').replace(/^(\.?\/)+/, '')}` : '';
  const fileName = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  const text = `${cut(title)}\n${cut(problem)}`.toLowerCase().trim();
  const { uses, titleFaults, faults } = read(cut(title), cut(problem), cut(quote), [text, fileName]);
  return {
    uses,
    titleFaults,
    faults,
    text,
    path,
    fileName,
    line: line ?? null,
    quote: squeeze(cut(quote)),
    best: 0,
  };
}

function scoreOf(x: Profile, y: Profile, likeness: Likeness, context: number): number {
  // Sharing names alone is how two bugs in one function look; sharing none, how one kind of bug in two places does.
  const doubt = Math.min(1, 0.6 + 4 * likeness.fault) * (likeness.namesDiffer ? 0.6 : 1);
  const text = likeness.overall * doubt * context;
  const identical = x.text !== '' && x.text === y.text;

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
  if (identical) return 1;
  if (sameQuote || apart === 0) {
    const oneKind = (x.titleFaults & y.titleFaults) !== 0;
    return Math.max(oneKind ? THRESHOLD.match : THRESHOLD.nearMiss, scoreInOnePlace(x, y, likeness, context));
  }
  const nearby = apart !== undefined && apart <= NEARBY_LINES && !likeness.namesDiffer;
  return nearby ? 0.85 * scoreInOnePlace(x, y, likeness, context) : text;
}

/** Where the place is agreed, names add little. The question left is whether the fault is the same. */
function scoreInOnePlace(x: Profile, y: Profile, { overall, fault }: Likeness, context: number): number {
  // Without a quote, some of the words that they share are names that cannot be told from the rest.
  const words = ((x.quote || y.quote ? 1.4 : 1) * fault + 0.3 * overall) * context;
  if ((x.titleFaults & y.faults) | (y.titleFaults & x.faults)) return words + 0.12;
  return x.faults && y.faults && !(x.faults & y.faults) ? 0.6 * words : words;
}
