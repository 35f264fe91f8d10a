import { encodingOf } from './text.ts';

const CODE =
  /(\.([cm]?[jt]sx?|py|ipynb|rb|php|pl|lua|r|go|rs|zig|[ch](c|h|pp|xx)?|cs|java|kts?|scala|swift|mm?|dart|exs?|erl|hs|clj|(ba|z)?sh|ps1|bat|cmd|s?css|vue|svelte|tf|gradle)|(^|\/)(Makefile|Dockerfile))$/i;
const OTHER_SOURCE = /\.(sql|html?|json|ya?ml|toml|xml|ini|md|txt)$/i;

/** How much of a file git reads to tell text from binary. */
export const SNIFF_BYTES = 8000;

export const hasCodeName = (path: string): boolean => CODE.test(path);
/** Code, settings or documents. */
export const hasSourceName = (path: string): boolean => CODE.test(path) || OTHER_SOURCE.test(path);

/** To git one NUL makes a file binary, though most languages would still run it. */
export function isText(path: string, start: Buffer): boolean {
  const text = new TextDecoder(encodingOf(start)).decode(start);
  if (/\.pdf$/i.test(path) && text.startsWith('%PDF-')) return false;
  if (!text.includes('\0')) return true;
  const share = (odd: RegExp) => (text.match(odd)?.length ?? 0) / text.length;
  if (hasSourceName(path) || text.startsWith('#!')) return share(/\uFFFD/g) < 0.2;
  return share(/\uFFFD|[^\P{Cc}\s]/gu) < 0.02;
}
