import { undefuse } from '@adv-review/adapters/common/defuse';
import type { Fingerprints } from '../model/target.ts';
import { stripControls } from '../system/controls.ts';
import { findConnectionSecrets } from './connections.ts';
import { findKnown, findRepeats, isDistinctive } from './copies.ts';
import { findPrivateKeys } from './private-keys.ts';
import { PUBLISHED_KIND, publishedValues } from './published.ts';
import type { Hit } from './span.ts';
import { findTokens } from './tokens.ts';
import { findPathTokens, findQuerySecrets, findUrlPasswords } from './urls.ts';

/** What stands in a credential's place. */
export const MASK = /\[masked [^[\]\n]{1,60}\]/;

export interface FoundSecret {
  /** Counted from 1. A key of several lines is found once, on its first. */
  line: number;
  /** In words, such as `AWS access key`. */
  kind: string;
  /** The credential itself: never print or store it. */
  value: string;
}

/**
 * Replaces each credential by `[masked KIND]`. Every line keeps its number and its diff prefix. `known` adds the values
 * that were masked in the run's material, where a name may have been all that gave them away.
 */
export async function maskSecrets(text: string, known?: Fingerprints): Promise<{ text: string; found: FoundSecret[] }> {
  const hits = merge([
    ...findPrivateKeys(text),
    ...(await findTokens(text)),
    ...findUrlPasswords(text),
    ...findQuerySecrets(text),
    ...findPathTokens(text),
    ...findConnectionSecrets(text),
    ...(known ? findKnown(text, known) : []),
  ]);
  if (hits.length === 0) return { text, found: [] };

  const published = publishedValues(hits, text);
  for (const hit of hits) if (published.has(text.slice(hit.start, hit.end))) hit.kind = PUBLISHED_KIND;
  const values = new Map(hits.map(({ start, end, kind }) => [text.slice(start, end), kind]));
  for (const value of values.keys()) if (!isDistinctive(value)) values.delete(value);

  const found: FoundSecret[] = [];
  let masked = '';
  let position = 0;
  let line = 1;
  for (const { start, end, kind, continues } of merge([...hits, ...findRepeats(text, values)])) {
    const before = text.slice(position, start);
    for (let at = before.indexOf('\n'); at !== -1; at = before.indexOf('\n', at + 1)) line++;
    // A base64 value may begin with the very `+` that a diff put there.
    const prefix = (start === 0 || text[start - 1] === '\n') && /[+-]/.test(text.charAt(start)) ? text[start] : '';
    masked += `${before}${prefix}[masked ${kind}]`;
    position = end;
    const last = found.at(-1);
    if (continues && last) last.value += `\n${text.slice(start, end)}`;
    else found.push({ line, kind, value: text.slice(start, end) });
  }
  return { text: masked + text.slice(position), found };
}

/** In order, with overlapping hits joined. Of two that begin together, the one listed first gives the kind. */
function merge(hits: Hit[]): Hit[] {
  const merged: Hit[] = [];
  for (const hit of hits.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && hit.start < last.end) last.end = Math.max(last.end, hit.end);
    else merged.push(hit);
  }
  return merged;
}

/** Makes text from a model or a tool safe to show and store. In JSON, apply it to the strings after parsing. */
export async function cleanReply(text: string, known?: Fingerprints): Promise<string> {
  return (await maskSecrets(undefuse(stripControls(text)), known)).text;
}
