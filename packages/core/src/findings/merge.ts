import { InputError } from '../model/context.ts';
import type { Finding } from '../model/result.ts';
import { SEVERITIES } from '../model/result-schema.ts';
import { nearMisses, scorePairs, surestMatches, THRESHOLD } from './match.ts';
import { counts, isClosed, isReproduced } from './verdict.ts';

/** Pairs of finding ids, each pair in either order. */
export interface Corrections {
  same?: [string, string][];
  distinct?: [string, string][];
}

const EVIDENCE: Finding['evidence'][] = ['verified', 'relocated', 'unverified'];
const CONFIDENCE: Finding['confidence'][] = ['high', 'medium', 'low'];
const STATES: Finding['state'][] = ['new', 'open', 'inherited', 'dismissed', 'withdrawn', 'fixed'];

/**
 * Joins two reviewers' findings. Each of `b` is either kept or listed in the `merged` of its best match in `a`.
 * A near miss is named by the id in `a` (`external`) and the id in `b` (`host`).
 */
export function mergeFindings(
  a: Finding[],
  b: Finding[],
  corrections: Corrections = {},
): { findings: Finding[]; nearMisses: { external: string; host: string }[] } {
  const same = (corrections.same ?? []).map((ids) => pairOf(ids, a, b));
  const distinct = new Set((corrections.distinct ?? []).map((ids) => String(pairOf(ids, a, b))));
  for (const [i, j] of same) {
    if (distinct.has(String([i, j]))) {
      throw new InputError(`${a[i]?.id} and ${b[j]?.id} are given as both the same and distinct; keep one of the two.`);
    }
  }

  const pairs = scorePairs(a, b).filter(
    (pair) => mayAbsorb(a[pair.a], b[pair.b]) && !distinct.has(String([pair.a, pair.b])),
  );
  const links = [...new Map(same.map((pair) => [String(pair), pair])).values()];
  const absorbed = new Set(links.map(([, j]) => j));
  for (const pair of surestMatches(pairs)) {
    if (!absorbed.has(pair.b)) links.push([pair.a, pair.b]);
    absorbed.add(pair.b);
  }

  const findings = [...a];
  for (const [i, j] of links) {
    const [kept, other] = [findings[i], b[j]];
    if (!kept || !other) continue;
    // The host's own finding from an earlier round is no second opinion.
    const alone = kept.origin === 'host-only' && other.origin === 'host-only';
    findings[i] = { ...absorb(kept, other), origin: alone ? 'host-only' : 'cross-validated' };
  }
  const alreadyLocal = (finding: Finding) => finding.origin === 'local' && a.some(({ id }) => id === finding.id);
  findings.push(...b.filter((finding, j) => !absorbed.has(j) && !alreadyLocal(finding)));

  const almost: { external: string; host: string }[] = [];
  for (const pair of nearMisses(pairs)) {
    const [external, host] = [a[pair.a]?.id, b[pair.b]?.id];
    if (external && host && !absorbed.has(pair.b)) almost.push({ external, host });
    absorbed.add(pair.b);
  }
  return { findings: rank(findings), nearMisses: almost };
}

/** Folds what one reviewer said more than once, as it does when several parts show the same code. */
export function dropRepeats(findings: Finding[]): Finding[] {
  const kept = new Map(findings.entries());
  for (const pair of scorePairs(findings, findings)) {
    const [first, again] = [kept.get(pair.a), kept.get(pair.b)];
    if (pair.a >= pair.b || !first || !again || first.origin !== again.origin || first.state !== again.state) continue;
    if (first.id !== again.id && (first.origin === 'local' || !isRepeat(pair.score, first, again))) continue;
    kept.set(pair.a, absorb(first, again));
    kept.delete(pair.b);
  }
  return [...kept.values()];
}

/** What still counts comes first; within that, a test leads, then agreement, and a quote that was not found trails. */
export function rank(findings: Finding[]): Finding[] {
  const keys = (finding: Finding) => [
    counts(finding) ? 0 : STATES.indexOf(finding.state),
    Number(!isReproduced(finding)),
    Number(finding.evidence === 'unverified' && finding.quote.trim() !== ''),
    Number(finding.origin !== 'cross-validated'),
    SEVERITIES.indexOf(finding.severity),
    -finding.reviewers.length,
    CONFIDENCE.indexOf(finding.confidence),
  ];
  return findings.toSorted((x, y) => {
    const others = keys(y);
    return keys(x).reduce((order, key, index) => order || key - (others[index] ?? 0), 0);
  });
}

/** The same mistake made on another line needs a fix of its own, so a repeat must cite the very same place. */
function isRepeat(score: number, first: Finding, again: Finding): boolean {
  const apart = first.line === null || again.line === null ? 0 : Math.abs(first.line - again.line);
  const oneLine =
    apart === 0 || (first.quote !== '' && first.quote === again.quote && apart < first.quote.split('\n').length);
  return score >= THRESHOLD.repeat && first.file === again.file && oneLine;
}

/** A settled finding must not swallow another reviewer's word that the bug is still there, or worse than was thought. */
function mayAbsorb(kept?: Finding, other?: Finding): boolean {
  if (
    !kept ||
    !other ||
    [kept, other].some((one) => one.origin === 'local' || isClosed(one) || one.state === 'inherited')
  )
    return false;
  return kept.state !== 'dismissed' || SEVERITIES.indexOf(other.severity) >= SEVERITIES.indexOf(kept.severity);
}

function absorb(kept: Finding, other: Finding): Finding {
  const best = <T>(order: readonly T[], x: T, y: T) => (order.indexOf(y) < order.indexOf(x) ? y : x);
  const evidence = best(EVIDENCE, kept.evidence, other.evidence);
  const placed =
    evidence !== kept.evidence || (kept.file === null && evidence === other.evidence && other.file) ? other : kept;
  const { frame: _frame, reason, ...rest } = kept;
  const reopened = isClosed(kept) && counts(other);
  const named = other.id === kept.id ? [] : [{ id: other.id, title: other.title }];
  const merged = [...(kept.merged ?? []), ...named, ...(other.merged ?? [])];
  return {
    ...rest,
    severity: best(SEVERITIES, kept.severity, other.severity),
    confidence: best(CONFIDENCE, kept.confidence, other.confidence),
    problem: kept.problem || other.problem,
    impact: kept.impact || other.impact,
    recommendation: kept.recommendation || other.recommendation,
    reviewers: [...new Set([...kept.reviewers, ...other.reviewers])],
    evidence,
    file: placed.file,
    line: placed.line,
    quote: placed.quote,
    ...(placed.frame && { frame: placed.frame }),
    ...(reopened ? { state: 'open' } : reason !== undefined && { reason }),
    ...(merged.length > 0 && { merged }),
  };
}

/** The indexes in `a` and `b` that a correction names. */
function pairOf([x, y]: [string, string], a: Finding[], b: Finding[]): [number, number] {
  const indexIn = (list: Finding[], id: string) => list.findIndex((one) => one.id === id && one.origin !== 'local');
  for (const [i, j] of [
    [indexIn(a, x), indexIn(b, y)],
    [indexIn(a, y), indexIn(b, x)],
  ] as const) {
    if (i >= 0 && j >= 0) return [i, j];
  }
  const idsOf = (list: Finding[]) => list.flatMap((one) => (one.origin === 'local' ? [] : one.id)).join(', ') || 'none';
  const unknown = [x, y].find((id) => indexIn(a, id) < 0 && indexIn(b, id) < 0);
  const cause =
    unknown === undefined
      ? `${x} and ${y} come from the same reviewer`
      : `No reviewer's finding has the id ${JSON.stringify(unknown)}`;
  throw new InputError(`${cause}; pair one of the partner's (${idsOf(a)}) with one of the host's (${idsOf(b)}).`);
}
