import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Reviewer } from '@adv-review/adapters/types';
import { realPath } from '../../../git/root.ts';

// Each tool's binary has over 100 MB, and a compiled wrapper or shim of the same name a fraction of that.
const SMALLEST_BINARY = 40_000_000;

/** Whether a file is the vendor's own program, as opposed to something that starts it. */
export function isProgram(path: string, { command, program }: Reviewer): boolean {
  const real = realPath(path).replaceAll('\\', '/');
  if (real.includes(`/node_modules/${program?.package}/`)) return true;
  // Claude Code's installer names the binary by its version alone.
  const name = /^\d/.test(basename(real)) ? real : basename(real);
  if (!new RegExp(`(?<![a-z])${command}(?![a-z])`, 'i').test(name)) return false;
  return (statSync(real, { throwIfNoEntry: false })?.size ?? 0) >= SMALLEST_BINARY;
}

export function isInterpreter(path: string): boolean {
  return /^-?(\w{0,3}sh|busybox|node(js)?|bun|deno|python|perl|ruby)[\d.]*$/i.test(basename(path));
}
