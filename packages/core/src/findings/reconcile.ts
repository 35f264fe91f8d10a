import type { Finding } from '../result.ts';
import { scorePairs, THRESHOLD } from './match.ts';
import type { Reply } from './reply.ts';
import { counts } from './verdict.ts';

/**
 * Carries earlier findings into a round. One that is reported again keeps its id, and none becomes `fixed`
 * unless a reviewer said so. `rulings` are the reviewers' words on the earlier ones.
 */
export function reconcile(earlier: Finding[], reported: Finding[], rulings: Reply['prior']): Finding[] {
  const returning = pairUp(earlier, reported);
  const carried = earlier.map((finding): Finding => {
    const again = returning.get(finding);
    if (again) return restated(finding, again);
    if (!counts(finding)) return finding;
    // We find credentials ourselves, and look again each round.
    if (finding.origin === 'local') return { ...finding, state: 'fixed', reason: 'The change no longer adds it.' };
    const said = rulings.filter(({ id }) => id === finding.id);
    const fixed = said.every(({ state }) => state === 'fixed') && said[0];
    return fixed ? { ...finding, state: 'fixed', reason: fixed.reason } : { ...finding, state: 'open' };
  });
  const matched = new Set(returning.values());
  return [...carried, ...reported.filter((finding) => !matched.has(finding))];
}

function restated(before: Finding, now: Finding): Finding {
  const { id, reason } = before;
  if (before.state === 'dismissed') return { ...now, id, state: 'dismissed', reason };
  // A wrong match must not talk a blocker down.
  const severity = counts(before) && before.severity < now.severity ? before.severity : now.severity;
  const origin = before.origin === 'cross-validated' ? before.origin : now.origin;
  return {
    ...now,
    id,
    severity,
    origin,
    reviewers: [...new Set([...before.reviewers, ...now.reviewers])],
    state: 'open',
  };
}

/** One to one, the surest first. */
function pairUp(earlier: Finding[], reported: Finding[]): Map<Finding, Finding> {
  const alike = scorePairs(earlier, reported)
    .filter(({ score }) => score >= THRESHOLD.match)
    .sort((x, y) => y.score - x.score)
    .map(({ a, b }) => [earlier[a], reported[b]] as const);
  const identical = reported.map((now) => [earlier.find(({ id }) => id === now.id), now] as const);
  const pairs = new Map<Finding, Finding>();
  const taken = new Set<Finding>();
  for (const [before, now] of [...identical, ...alike]) {
    if (!before || !now || pairs.has(before) || taken.has(now)) continue;
    if (before.id !== now.id && !mayBeSame(before, now)) continue;
    pairs.set(before, now);
    taken.add(now);
  }
  return pairs;
}

function mayBeSame(before: Finding, now: Finding): boolean {
  // Findings about credentials all read alike.
  if (before.origin === 'local' || now.origin === 'local') {
    return before.origin === now.origin && before.file === now.file && before.quote === now.quote;
  }
  if (before.state !== 'dismissed') return true;
  // Waving a point off must not silence a graver blocker, or the same point in another file.
  const graver = now.severity <= 'P1' && now.severity < before.severity;
  return !graver && (before.file === now.file || before.file === null || now.file === null);
}
