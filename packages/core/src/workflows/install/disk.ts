import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isWithin } from '../../system/folders.ts';

/** The text with its BOM, or undefined when there is no file. Throws unless writing it back would give the same bytes. */
export function readExactly(path: string): string | undefined {
  if (!statSync(path, { throwIfNoEntry: false })) return undefined;
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
}

/** Writes atomically, through any link, and keeps the file's permissions. Returns the folders that it made. */
export function writeInPlace(path: string, text: string, modeIfNew = 0o600): string[] {
  const target = followed(path);
  const existing = statSync(target, { throwIfNoEntry: false });
  // A rename would go over a file that the user has made read-only.
  if (existing) accessSync(target, constants.W_OK);
  const top = mkdirSync(dirname(target), { recursive: true });
  const partial = `${target}.${process.pid}.partial`;
  try {
    writeFileSync(partial, text, { mode: 0o600 });
    chmodSync(partial, existing?.mode ?? modeIfNew);
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
  const made: string[] = [];
  for (let folder = dirname(target); top && isWithin(top, folder); folder = dirname(folder)) made.push(folder);
  return made;
}

/** Where a write to `path` lands. Unlike `realpath`, it follows a link to a file that is not there yet. */
export function followed(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followed(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}
