import AhoCorasick from 'modern-ahocorasick';
import type { Hit } from './span.ts';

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
