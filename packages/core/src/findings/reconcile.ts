import type { Finding } from '../model/result.ts';
import { matchFindings, scorePairs, surestMatches } from './match.ts';
import { squeeze } from './quotable.ts';
import { counts, isClosed, isGrave } from './verdict.ts';

const NEARBY_LINES = 3;

interface Evidence {
  /** The reviewers' words on the earlier findings. */
  rulings: { id: string }[];
  /** The earlier findings whose quoted line is still there. */
  standing: ReadonlySet<string>;
}

/** Waving a point off must not silence a graver blocker. */
function outweighs(now: Finding, dismissed: Finding): boolean {
  return isGrave(now) && now.severity < dismissed.severity;
}

/** An earlier finding in the words of its latest report. */
export function restated(before: Finding, now: Finding): Finding {
  const { id, reason } = before;
  // A wrong match must not talk a blocker down, and a dismissal keeps covering what the user saw.
  const severity = !isClosed(before) && before.severity < now.severity ? before.severity : now.severity;
  if (before.state === 'dismissed') return { ...now, id, severity, state: 'dismissed', reason };
  const origin = before.origin === 'cross-validated' ? before.origin : now.origin;
  const reviewers = [...new Set([...before.reviewers, ...now.reviewers])];
  return { ...now, id, severity, origin, reviewers, state: 'open' };
}

/** By earlier finding, the reported one that says it again. One to one, the surest first. */
export function pairUp(earlier: Finding[], reported: Finding[], evidence: Evidence): Map<Finding, Finding> {
  const alike = surestMatches(scorePairs(earlier, reported)).map(({ a, b }) => [earlier[a], reported[b]] as const);
  const identical = reported.map((now) => [earlier.find(({ id }) => id === now.id), now] as const);
  const pairs = new Map<Finding, Finding>();
  const taken = new Set<Finding>();
  for (const [before, now] of [...identical, ...alike]) {
    if (!before || !now || pairs.has(before) || taken.has(now)) continue;
    if (before.id !== now.id && !mayBeSame(before, now, evidence)) continue;
    pairs.set(before, now);
    taken.add(now);
  }
  return pairs;
}

/** In doubt they are two: a duplicate costs a dismissal, and a wrong match hides a bug. */
function mayBeSame(before: Finding, now: Finding, { rulings, standing }: Evidence): boolean {
  // Findings about credentials all read alike.
  if (before.origin === 'local' || now.origin === 'local') {
    return (
      before.origin === now.origin &&
      before.quote === now.quote &&
      (before.valueHash === now.valueHash || (before.valueHash === undefined && before.state !== 'dismissed')) &&
      (before.file === now.file || (before.state !== 'dismissed' && !standing.has(before.id)))
    );
  }
  const dismissed = before.state === 'dismissed';
  if (dismissed && outweighs(now, before)) return false;
  // A reviewer is told not to repeat a finding that it rules on.
  const isRuled = rulings.some(({ id }) => id === before.id);
  // Words alone must not put a finding with no place over one that has, or over one that still stands beside it.
  if (before.file === null || now.file === null) return !isRuled && !(counts(before) && before.file !== now.file);
  if (before.file !== now.file) return !dismissed && !standing.has(before.id);

  const [old, cited] = [squeeze(before.quote), squeeze(now.quote)];
  const otherQuote = Boolean(old && cited) && !old.includes(cited) && !cited.includes(old);
  if (otherQuote && isRuled) return false;
  const apart = now.evidence !== 'unverified' && Math.abs((before.line ?? 0) - (now.line ?? 0)) > NEARBY_LINES;
  return !(apart && (standing.has(before.id) || (dismissed && otherQuote)));
}

/** A finding that makes a dismissed one's point about the very same lines is that one, wherever it was raised. */
export function honourDismissals(findings: Finding[], dismissed: Finding[]): Finding[] {
  const place = ({ file, quote, frame, origin, valueHash }: Finding) =>
    JSON.stringify([file, (origin !== 'local' && frame?.lines) || quote, valueHash]);
  return findings.map((finding) => {
    const earlier =
      counts(finding) &&
      dismissed.find(
        (old) =>
          place(old) === place(finding) && !outweighs(finding, old) && matchFindings([old], [finding]).length > 0,
      );
    return earlier ? { ...finding, id: earlier.id, state: 'dismissed', reason: earlier.reason } : finding;
  });
}
