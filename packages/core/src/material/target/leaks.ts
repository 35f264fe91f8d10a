import type { Claim } from '../../model/result.ts';
import { asPublished } from '../../secrets/published.ts';

/** `maskedLine` is the line as the reviewer sees it. */
export function credentialClaim(kind: string, file: string | null, line: number, maskedLine: string): Claim {
  const from = Math.max(0, maskedLine.indexOf('[masked') - 120);
  return {
    severity: 'P1',
    title: `Credential in plain text: ${kind}`,
    file,
    line,
    quote: maskedLine.slice(from, from + 240).trim(),
    problem: `This line holds what looks like a live credential (${kind}). It was masked before the review.`,
    impact: 'Whoever can read this text, or its history, can use the credential.',
    recommendation:
      'Read it from the environment or a secret store. If a commit holds it, rewrite that commit: a later one that removes it leaves it in the history. If it was ever committed or shared, rotate it.',
    confidence: 'high',
    ...asPublished(kind),
  };
}
