import type { Source } from '../types.ts';

// One level of brackets may stand inside an address, as in Wikipedia's.
const LINK = /https?:\/\/(?:[^\s<>"\\`()[\]]|\([^\s<>"\\`()]*\))+/g;

/** The sources that a search reported, then any other link in its answer, each once. */
export function sourcesOf(reported: readonly Source[], answer: string): Source[] {
  const linked = (answer.match(LINK) ?? []).map((url): Source => ({ url: url.replace(/[.,;:!?*']{1,4}$/, '') }));
  const byUrl = new Map<string, Source>();
  for (const source of [...reported, ...linked]) {
    if (/^https?:\/\//.test(source.url) && !byUrl.get(source.url)?.title) byUrl.set(source.url, source);
  }
  return [...byUrl.values()];
}
