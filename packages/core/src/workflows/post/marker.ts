import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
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
const markerSchema = z.object({ findings: z.array(gistSchema), outcome: z.optional(z.string()) });

/** Enough of a finding to know it again in other words, on a machine with no stored state. */
export type Gist = z.infer<typeof gistSchema>;

function gistOf({ id, severity, title, problem, file, line, quote }: Finding): Gist {
  return {
    id,
    severity,
    title,
    file,
    line,
    problem: problem.slice(0, GIST_LENGTH),
    quote: quote.slice(0, GIST_LENGTH),
  };
}

/** The hidden first line of all that we post. Base64 has no way to end an HTML comment. */
export function markerOf(findings: Finding[], outcome?: string): string {
  const json = JSON.stringify({ findings: findings.map(gistOf), outcome });
  return `<!-- adv-review:1 ${Buffer.from(json).toString('base64')} -->`;
}

/** Only the very start counts: further down, a model or the reviewed code could have written one in a code block. */
export function readMarker(body: string): z.infer<typeof markerSchema> | undefined {
  const payload = /^<!-- adv-review:1 ([\w+/=]+) -->/.exec(body)?.[1];
  return payload === undefined ? undefined : parseJson(Buffer.from(payload, 'base64').toString(), markerSchema);
}
