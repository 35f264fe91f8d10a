import type { DiffFile } from '../../model/target.ts';
import { encodingOf } from '../../system/text.ts';
import { touchesSecretFile } from './withhold.ts';

const LOCKFILE =
  /(^|\/)((package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|bun\.lockb|go\.(work\.)?sum|gradle\.lockfile|Package\.resolved|\.terraform\.lock\.hcl|(yarn|bun|deno|Cargo|poetry|uv|pdm|pixi|Pipfile|Gemfile|composer|mix|flake|pubspec|Podfile|Chart|conan|renv|MODULE\.bazel)\.lock)$/;
const BUILT = /\.(min\.(m?js|css)|([cm]?js|css|d\.ts)\.map)$/;
const CODE =
  /(\.([cm]?[jt]sx?|py|ipynb|rb|php|pl|lua|r|go|rs|zig|[ch](c|h|pp|xx)?|cs|java|kts?|scala|swift|mm?|dart|exs?|erl|hs|clj|(ba|z)?sh|ps1|bat|cmd|s?css|vue|svelte|tf|gradle)|(^|\/)(Makefile|Dockerfile))$/i;
const OTHER_SOURCE = /\.(sql|html?|json|ya?ml|toml|xml|ini|md|txt)$/i;

const SMALLEST_BUILT = 2000;
const BUILT_LINE = 200;

/** How much of a file git reads to tell text from binary. */
export const SNIFF_BYTES = 8000;

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path);
export const hasCodeName = (path: string): boolean => CODE.test(path);
/** Code, settings or documents. */
export const hasSourceName = (path: string): boolean => CODE.test(path) || OTHER_SOURCE.test(path);

/** Both names must agree, or moving a file would take its edits out of the review. */
export function skipByName(file: DiffFile, isIgnored: (path: string) => boolean): string | undefined {
  if (touchesSecretFile(file)) return 'secret';
  const reasonFor = (path: string) => {
    if (LOCKFILE.test(path)) return 'lockfile';
    if (BUILT.test(path) && file.change !== 'added') return 'generated';
    return isIgnored(path) ? 'ignored' : undefined;
  };
  const reason = reasonFor(file.path);
  return reason && reasonFor(file.oldPath) ? reason : undefined;
}

/** A change chooses the names of its new files, so their content must bear the name out. */
export function isNewlyBuilt({ path, change, hunks }: DiffFile): boolean {
  if (change !== 'added' || !BUILT.test(path)) return false;
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const size = lines.reduce((sum, { length }) => sum + length, 0);
  return size > Math.max(SMALLEST_BUILT, lines.length * BUILT_LINE);
}

/** To git one NUL makes a file binary, though most languages would still run it. */
export function isText(path: string, start: Buffer): boolean {
  const text = new TextDecoder(encodingOf(start)).decode(start);
  if (/\.pdf$/i.test(path) && text.startsWith('%PDF-')) return false;
  if (!text.includes('\0')) return true;
  const share = (odd: RegExp) => (text.match(odd)?.length ?? 0) / text.length;
  if (hasSourceName(path) || text.startsWith('#!')) return share(/\uFFFD/g) < 0.2;
  return share(/\uFFFD|[^\P{Cc}\s]/gu) < 0.02;
}
