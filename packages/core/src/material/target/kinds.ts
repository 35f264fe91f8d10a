import type { DiffFile } from '../../model/target.ts';
import { touchesSecretFile } from './withhold.ts';

const LOCKFILE =
  /(^|\/)((package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|bun\.lockb|go\.(work\.)?sum|gradle\.lockfile|Package\.resolved|\.terraform\.lock\.hcl|(yarn|bun|deno|Cargo|poetry|uv|pdm|pixi|Pipfile|Gemfile|composer|mix|flake|pubspec|Podfile|Chart|conan|renv|MODULE\.bazel)\.lock)$/;
const BUILT = /\.(min\.(m?js|css)|([cm]?js|css|d\.ts)\.map)$/;

const SMALLEST_BUILT = 2000;
const BUILT_LINE = 200;

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path);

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
