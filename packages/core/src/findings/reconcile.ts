import type { Finding } from '../model/result.ts';
import { matchFindings, scorePairs, surestMatches } from './match.ts';
import { squeeze } from './quotable.ts';
import type { Reply } from './reply.ts';
import { counts, isGrave } from './verdict.ts';

const NEARBY_LINES = 3;

interface Evidence {
  /** The reviewers' words on the earlier findings. */
  rulings: Reply['prior'];
  /** The earlier findings whose quoted line is still there. */
  standing: ReadonlySet<string>;
  /** The reported findings that come only from stored answers, which a later round may have overruled. */
  echoes?: ReadonlySet<string>;
}

/**
 * Carries earlier findings into a round. One that is reported again keeps its id, and none becomes `fixed`
 * unless a reviewer said so.
 */
export function reconcile(earlier: Finding[], reported: Finding[], evidence: Evidence): Finding[] {
  const returning = pairUp(earlier, reported, evidence);
  const carried = earlier.map((finding): Finding => {
    const again = returning.get(finding);
    if (again && !(finding.state === 'fixed' && evidence.echoes?.has(again.id))) return restated(finding, again);
    if (!counts(finding)) return finding;
    // We find credentials ourselves. One that has merely been committed is no longer in the change, yet still there.
    if (finding.origin === 'local' && !evidence.standing.has(finding.id)) {
      const reason = 'It is no longer in the file. If a commit held it, rewrite that commit and rotate the credential.';
      return { ...finding, state: 'fixed', reason };
    }
    const said = evidence.rulings.filter(({ id }) => id === finding.id);
    const fixed = said.every(({ state }) => state === 'fixed') && said[0];
    return fixed ? { ...finding, state: 'fixed', reason: fixed.reason } : { ...finding, state: 'open' };
  });
  const matched = new Set(returning.values());
  return [...carried, ...reported.filter((finding) => !matched.has(finding))];
}

/** `reported`, where each that is one of `known` in other words has taken its id. */
export function recognise(known: Finding[], reported: Finding[]): Finding[] {
  const lacking = (list: Finding[]) => (finding: Finding) => !list.some(({ id }) => id === finding.id);
  const evidence = { rulings: [], standing: new Set(known.map(({ id }) => id)) };
  const pairs = pairUp(known.filter(lacking(reported)), reported.filter(counts).filter(lacking(known)), evidence);
  const renamed = new Map([...pairs].map(([before, now]) => [now, restated(before, now)]));
  return reported.map((finding) => renamed.get(finding) ?? finding);
}

/** Waving a point off must not silence a graver blocker. */
function outweighs(now: Finding, dismissed: Finding): boolean {
  return isGrave(now) && now.severity < dismissed.severity;
}

function restated(before: Finding, now: Finding): Finding {
  const { id, reason } = before;
  // A wrong match must not talk a blocker down, and a dismissal keeps covering what the user saw.
  const severity = before.state !== 'fixed' && before.severity < now.severity ? before.severity : now.severity;
  if (before.state === 'dismissed') return { ...now, id, severity, state: 'dismissed', reason };
  const origin = before.origin === 'cross-validated' ? before.origin : now.origin;
  const reviewers = [...new Set([...before.reviewers, ...now.reviewers])];
  return { ...now, id, severity, origin, reviewers, state: 'open' };
}

/** One to one, the surest first. */
function pairUp(earlier: Finding[], reported: Finding[], evidence: Evidence): Map<Finding, Finding> {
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
    return before.origin === now.origin && before.file === now.file && before.quote === now.quote;
  }
  const dismissed = before.state === 'dismissed';
  if (dismissed && outweighs(now, before)) return false;
  if (before.file === null || now.file === null) return true;
  if (before.file !== now.file) return !dismissed && !standing.has(before.id);

  const [old, cited] = [squeeze(before.quote), squeeze(now.quote)];
  const otherQuote = Boolean(old && cited) && !old.includes(cited) && !cited.includes(old);
  // A reviewer is told not to repeat a finding that it rules on.
  if (otherQuote && rulings.some(({ id }) => id === before.id)) return false;
  const apart = now.evidence !== 'unverified' && Math.abs((before.line ?? 0) - (now.line ?? 0)) > NEARBY_LINES;
  return !(apart && (standing.has(before.id) || (dismissed && otherQuote)));
}

/** Carries dismissals over from other threads, but only for the same point about the very same lines. */
export function honourDismissals(findings: Finding[], dismissed: Finding[]): Finding[] {
  const place = ({ file, quote, frame }: Finding) => JSON.stringify([file, frame?.lines ?? quote]);
  return findings.map((finding) => {
    const earlier =
      counts(finding) &&
      dismissed.find(
        (old) =>
          place(old) === place(finding) && !outweighs(finding, old) && matchFindings([old], [finding]).length > 0,
      );
    return earlier ? { ...finding, state: 'dismissed', reason: earlier.reason } : finding;
  });
}
