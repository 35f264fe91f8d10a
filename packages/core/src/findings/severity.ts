import type { Severity } from '../model/result.ts';
import { SEVERITIES } from '../model/result-schema.ts';

const NAMES: [Severity, RegExp][] = [
  ['P0', /\b(p-?0|critical|blocker|fatal)\b|^0$/],
  ['P1', /\b(p-?1|high|major|important|error)\b/],
  ['P2', /\b(p-?2|medium|moderate|warning)\b|^2$/],
  ['P3', /\b(p-?3|low|minor|nit|nitpick|trivial|info|informational|suggestion)\b|^3$/],
];

/** A label of our own scale beats a word beside it. Of several the gravest counts, and an unknown one blocks. */
export function readSeverity(stated: string): Severity {
  const label = stated.trim().toLowerCase();
  return (
    SEVERITIES.find((severity) => label.includes(severity.toLowerCase()) && !/p\d\d/.test(label)) ??
    NAMES.find(([, names]) => names.test(label))?.[0] ??
    'P1'
  );
}
