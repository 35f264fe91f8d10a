import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { scorePairs, surestMatches } from '../../findings/match.ts';
import { isGrave } from '../../findings/verdict.ts';
import type { Finding } from '../../model/result.ts';

const GIST_LENGTH = 400;

const gistSchema = z.object({
  id: z.string(),
  severity: z.string(),
  title: z.string(),
  problem: z.string(),
  file: z.nullable(z.string()),
  line: z.nullable(z.number()),
  quote: z.string(),
});
const markerSchema = z.object({
  findings: z.array(gistSchema),
  /** Set where the post gives a verdict: a digest of that, the commit, and when the run began. */
  outcome: z.optional(z.string()),
  head: z.optional(z.string()),
  at: z.optional(z.number()),
  /** The ids of posted findings that this post lists as fixed, withdrawn or dismissed. */
  settled: z.optional(z.array(z.string())),
  /** On a line comment of a run that keeps a ledger: the version of the file that has the fault. */
  version: z.optional(z.string()),
  /** A ledger is to end this post. */
  hasLedger: z.optional(z.boolean()),
});
export type Marker = z.infer<typeof markerSchema>;

/** Enough of a finding to know it again in other words, on a machine with no stored state. */
type Gist = z.infer<typeof gistSchema>;
export type PostedGist = Gist & { url: string };

/** The hidden first line of all that we post. Base64 has no way to end an HTML comment. */
export function markerOf(findings: Finding[], facts?: Omit<Marker, 'findings'>): string {
  const start = (text: string) => text.slice(0, GIST_LENGTH);
  const gists = findings.map(({ id, severity, title, file, line, problem, quote }): Gist => {
    return { id, severity, title, file, line, problem: start(problem), quote: start(quote) };
  });
  const json = JSON.stringify({ findings: gists, ...facts });
  return `<!-- adv-review:1 ${Buffer.from(json).toString('base64')} -->`;
}

/** Only the very start counts: further down, a model or the reviewed code could have written one in a code block. */
export function readMarker(body: string): Marker | undefined {
  const payload = /^<!-- adv-review:1 ([\w+/=]+) -->/.exec(body)?.[1];
  return payload === undefined ? undefined : parseJson(Buffer.from(payload, 'base64').toString(), markerSchema);
}

/** What was posted of each finding before. One to one, so that the same mistake on a second line gets its own comment. */
export function postedBefore(findings: Finding[], posted: PostedGist[]): Map<Finding, PostedGist> {
  const identical = findings.flatMap((finding) =>
    posted.filter(({ id }) => id === finding.id).map((before) => [finding, before] as const),
  );
  const alike = surestMatches(scorePairs(findings, posted))
    .map(({ a, b }) => [findings[a], posted[b]] as const)
    // Findings about credentials all read alike.
    .filter(([now, before]) => now?.file === before?.file && (now?.origin !== 'local' || now.quote === before?.quote));
  const matches = new Map<Finding, PostedGist>();
  const taken = new Set<string>();
  for (const [now, before] of [...identical, ...alike]) {
    if (!now || !before || matches.has(now) || taken.has(before.id)) continue;
    // A comment that called it safe to ship does not stand for a blocker.
    if (isGrave(now) && !isGrave(before)) continue;
    matches.set(now, before);
    taken.add(before.id);
  }
  return matches;
}
