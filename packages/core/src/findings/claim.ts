import * as z from 'zod/mini';
import type { Claim } from '../model/result.ts';
import type { Fingerprints } from '../model/target.ts';
import { cleanReply } from '../secrets/mask.ts';
import { readSeverity } from './severity.ts';

export const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;

const Scalar = z.union([z.string(), z.number()]);
const Text = z.union([Scalar, z.array(Scalar)]);
const MAX_TITLE = 200;

/** Each field, then what models and other review tools call it. */
const NAMES = {
  severity: ['severity', 'priority', 'level'],
  title: ['title', 'headline', 'summary'],
  file: ['file', 'path', 'filename', 'file_path', 'filepath', 'location'],
  line: ['line', 'line_start', 'start_line', 'startline', 'line_number', 'lines', 'line_range'],
  quote: ['quote', 'snippet', 'code'],
  problem: ['problem', 'description', 'body', 'issue', 'message', 'details', 'detail', 'explanation'],
  impact: ['impact'],
  recommendation: ['recommendation', 'fix', 'suggestion', 'suggested_fix', 'remediation'],
  confidence: ['confidence', 'confidence_score'],
};

/** A field's text as it was written, or '' when it is missing or is not text. */
export function stated(fields: Fields, name: keyof typeof NAMES): string {
  const keys = Object.keys(fields);
  for (const alias of NAMES[name]) {
    const text = textOf(fields[keys.find((key) => key.toLowerCase() === alias) ?? alias]);
    if (text.trim()) return text;
  }
  return '';
}

export function textOf(value: unknown): string {
  const parsed = Text.safeParse(value);
  return parsed.success ? [parsed.data].flat().join('\n') : '';
}

/** The title is '' when the entry says nothing that could serve as one. */
export async function toClaim(fields: Fields, known?: Fingerprints): Promise<Claim> {
  const clean = (name: keyof typeof NAMES) => cleanReply(stated(fields, name), known);
  const problem = (await clean('problem')).trim();
  const title = (await clean('title')).trim() || problem.split('\n', 1)[0]?.slice(0, MAX_TITLE) || '';
  const place = readPlace(await clean('file'));
  return {
    severity: readSeverity(await clean('severity')),
    title: title.replace(/\s+/g, ' '),
    file: place.file,
    line: readLine(stated(fields, 'line') || textOf(Fields.safeParse(fields.line).data?.start)) ?? place.line,
    quote: await clean('quote'),
    problem,
    impact: (await clean('impact')).trim(),
    recommendation: (await clean('recommendation')).trim(),
    confidence: readConfidence(stated(fields, 'confidence')),
  };
}

/** `a.ts`, `a.ts:12`, `a.ts:12:5`, `a.ts:12-20`, `a.ts#L12` or `a.ts (line 12)`. */
function readPlace(text: string): Pick<Claim, 'file' | 'line'> {
  const place = text.trim().replace(/^([`"])(.*)\1$/, '$2');
  const suffix = /(?::L?|#L| \(lines? )(\d{1,9})(?:[-–:,]L?\d{1,9}){0,3}\)?$/.exec(place);
  const file = place.slice(0, suffix?.index);
  return { file: /^(|null|none|n\/a|-)$/i.test(file) ? null : file, line: readLine(suffix?.[1] ?? '') };
}

/** The first line of a range. */
function readLine(text: string): number | null {
  const line = Number(/-?\d+/.exec(text)?.[0]);
  return Number.isSafeInteger(line) && line > 0 ? line : null;
}

function readConfidence(text: string): Claim['confidence'] {
  const number = Number.parseFloat(text);
  const share = number > 10 ? number / 100 : number > 1 ? number / 10 : number;
  if (share >= 0.8 || /high/i.test(text)) return 'high';
  return share < 0.5 || /low/i.test(text) ? 'low' : 'medium';
}
