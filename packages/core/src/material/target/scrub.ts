import { stripVTControlCharacters } from 'node:util';
import { numberLines } from '../../git/hunks.ts';
import type { Claim } from '../../model/result.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { looksRandom } from '../../secrets/placeholders.ts';
import { asPublished } from '../../secrets/published.ts';
import { digest } from '../../system/digest.ts';
import { splitLines } from '../../system/text.ts';
import { parseDiff, type Section } from './diff.ts';
import { type FindSecret, withholdSecretFiles } from './withhold.ts';

export interface Scrubbed {
  /** It has the lines that it had before. */
  text: string;
  /** The secret files of a diff in the text. */
  withheld: string[];
  /** Their sections, as they were before that. Never print or store these. */
  secretSections: Section[];
  /** The line at which a diff begins. */
  diffStart?: number;
  /** Each credential, by its line in the text. */
  secrets: Claim[];
  /** The same for a text that is a diff: only those that it adds, by their place in the changed file. */
  addedSecrets: Claim[];
  /** What was masked. Never print or store these. */
  values: string[];
}

/** Too few to give a value away. */
const HASH_DIGITS = 6;

/** PEM wraps a key at 64 columns, and OpenSSH at 70. */
export const KEY_LINE = /(?<=^[-+ ]?|[\s"'`])(?:[A-Za-z\d+/]{70}|[A-Za-z\d+/]{64})(?![A-Za-z\d+/=])/;

/** Makes a text safe to send, with any diff in it. Credentials outside a diff are reported against `path`. */
export async function scrubText(original: string, path: string | null, findSecret?: FindSecret): Promise<Scrubbed> {
  // Under `color.ui=always` a piped diff is coloured, which would hide its headers from us.
  const isColoured = original.includes('mdiff --') && original.includes('\x1b[');
  const lines = (isColoured ? stripVTControlCharacters(original) : original).split('\n');
  const sections = parseDiff(lines.at(-1) === '' ? lines.slice(0, -1) : lines);
  const { withheld, disguised } = await withholdSecretFiles(lines, sections, findSecret);
  for (const { file } of sections) file.isDisguised = disguised.has(file.path) || disguised.has(file.oldPath);

  const { text, found } = await maskSecrets(lines.join('\n'));
  const masked = splitLines(text);
  const keyLines = sections.flatMap((section) => maskKeyMiddles(masked, section));
  const places = found.length > 0 ? placeLines(masked, sections) : [];
  const secrets = found.map(({ line, kind, value }) =>
    credentialClaim({ kind, value }, path, line, masked[line - 1] ?? ''),
  );
  // In a series of commits, what a later one removes may be what an earlier one added.
  const isOneChange = new Set(sections.map(({ file }) => file.path)).size === sections.length;
  const old = new Set(found.flatMap(({ line, value }) => (isOneChange && places[line - 1] === null ? value : [])));
  const addedSecrets = found.flatMap(({ line, kind, value }, index) => {
    const place = places[line - 1];
    if (place === undefined) return secrets[index] ?? [];
    return place && !old.has(value)
      ? credentialClaim({ kind, value }, place.path, place.line, masked[line - 1]?.slice(1) ?? '')
      : [];
  });
  return {
    text: keyLines.length > 0 ? `${masked.join('\n')}${text.endsWith('\n') ? '\n' : ''}` : text,
    withheld: [...new Set(withheld)],
    secretSections: sections.filter(({ file }) => withheld.includes(file.path)),
    diffStart: sections[0]?.start,
    secrets,
    addedSecrets,
    values: [...found.map(({ value }) => value), ...keyLines],
  };
}

/** A hunk can show the middle of a private key without either marker, and we have no file to look it up in. */
function maskKeyMiddles(lines: string[], { file, body, end }: Section): string[] {
  if (file.change === 'added' || file.change === 'deleted') return [];
  const keyLineAt = (at: number) => {
    const value = KEY_LINE.exec(lines[at] ?? '')?.[0];
    return value && /[g-z]/.test(value) && looksRandom(value) ? value : undefined;
  };
  const suspects = new Map<number, string>();
  let isLabelled = false;
  for (let at = body; at < end; at++) {
    const line = lines[at] ?? '';
    const value = keyLineAt(at);
    if (line.startsWith('@@') || line.includes('-----')) isLabelled = line.includes('-----BEGIN');
    if (value && !isLabelled && (line.startsWith('@@') || keyLineAt(at - 1) || keyLineAt(at + 1))) {
      suspects.set(at, value);
    }
  }
  for (const [at, value] of suspects) lines[at] = (lines[at] ?? '').replace(value, '[masked possible private key]');
  return [...suspects.values()];
}

/** By line of the text: where an added line lands, null for the rest of a diff, nothing outside one. */
function placeLines(lines: string[], sections: Section[]) {
  const places: ({ path: string; line: number } | null | undefined)[] = new Array(lines.length);
  for (const { file, body, end } of sections) {
    // From the text itself, since the parsed hunks no longer have a line for each of its own.
    for (let at = body; at < end; ) {
      let next = at + 1;
      while (next < end && !lines[next]?.startsWith('@@')) next++;
      const newStart = Number(/\+(\d+)/.exec(lines[at] ?? '')?.[1] ?? 1);
      places[at++] = null;
      for (const { line, after } of numberLines({ oldStart: 0, newStart, lines: lines.slice(at, next) }))
        places[at++] = line[0] === '+' ? { path: file.path, line: after } : null;
    }
  }
  return places;
}

/** `maskedLine` is the line as the reviewer sees it. */
export function credentialClaim(
  { kind, value }: { kind: string; value: string },
  file: string | null,
  line: number,
  maskedLine: string,
): Claim {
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
    // The lines of a key come with a diff's signs, or without.
    valueHash: digest(value.includes('\n') ? value.replace(/^[-+ ]+/gm, '') : value).slice(0, HASH_DIGITS),
    ...asPublished(kind),
  };
}
