import { createHash } from 'node:crypto';
import AhoCorasick from 'modern-ahocorasick';
import type { Fingerprints } from '../model/target.ts';
import type { Hit } from './span.ts';

const ANCHOR_LENGTH = 6;

/** A password that is a plain word or number is masked where it was found: elsewhere it is ordinary code. */
export const isDistinctive = (value: string) =>
  value.length >= 16 || (value.length >= ANCHOR_LENGTH && !/^(?:[A-Z]?[a-z_-]+|\d+)$/.test(value));

function anchorAt(text: string, start: number): number {
  let anchor = 0;
  for (let at = start; at < start + ANCHOR_LENGTH; at++) anchor = (anchor * 31 + text.charCodeAt(at)) & 0xffff;
  return anchor;
}

const hashOf = (salt: string, value: string) => createHash('sha256').update(salt).update(value).digest('base64');

export function fingerprint(values: string[], salt: string): Fingerprints | undefined {
  const lines = [...new Set(values.flatMap((value) => value.split('\n')))].filter(isDistinctive);
  if (lines.length === 0) return undefined;
  return {
    salt,
    prints: lines.map((line) => ({ anchor: anchorAt(line, 0), length: line.length, hash: hashOf(salt, line) })),
  };
}

/** The two must have the same salt. */
export function joinFingerprints(a?: Fingerprints, b?: Fingerprints): Fingerprints | undefined {
  if (!a || !b) return a ?? b;
  const prints = new Map([...a.prints, ...b.prints].map((print) => [print.hash, print]));
  return { salt: a.salt, prints: [...prints.values()] };
}

export function findKnown(text: string, { salt, prints }: Fingerprints): Hit[] {
  const hashes = new Set(prints.map(({ hash }) => hash));
  const lengths = new Map<number, Set<number>>();
  for (const { anchor, length } of prints) lengths.set(anchor, (lengths.get(anchor) ?? new Set<number>()).add(length));
  const hits: Hit[] = [];
  for (let start = 0; start + ANCHOR_LENGTH <= text.length; start++) {
    const candidates = lengths.get(anchorAt(text, start));
    if (!candidates) continue;
    for (const length of candidates) {
      const end = start + length;
      if (end <= text.length && hashes.has(hashOf(salt, text.slice(start, end)))) {
        hits.push({ start, end, kind: 'secret value' });
      }
    }
  }
  return hits;
}

/** The library matches whole graphemes, so it would miss a value that a combining mark or a joiner follows. */
const asAscii = (text: string) => text.replace(/[^\t\n -~]/g, '?');

/** Every place where one of the values ends, with the longest that does, in one pass however many there are. */
export function findRepeats(text: string, kindByValue: ReadonlyMap<string, string>): Hit[] {
  if (kindByValue.size === 0) return [];
  const values = [...kindByValue].map(([value, kind]) => ({ pattern: asAscii(value), data: { value, kind } }));
  const hits: Hit[] = [];
  for (const { start, end, data } of new AhoCorasick(values).iterate(asAscii(text))) {
    if (data && end !== hits.at(-1)?.end && text.startsWith(data.value, start))
      hits.push({ start, end, kind: data.kind });
  }
  return hits;
}
