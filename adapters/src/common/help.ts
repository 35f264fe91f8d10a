import type { Exit } from '../types.ts';

/** The flags that begin no line of a tool's help. Go programs print theirs on stderr, with one dash. */
export function flagsMissingFrom({ stdout, stderr }: Exit, flags: readonly string[]): string[] {
  const lines = `${stdout}\n${stderr}`.matchAll(/^[ \t]+(?:-\w, )?--?([\w-]+)/gm);
  const offered = new Set([...lines].map(([, name]) => `--${name}`));
  return flags.filter((flag) => !offered.has(flag));
}
