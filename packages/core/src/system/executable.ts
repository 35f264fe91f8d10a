import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';

/**
 * Finds a command on PATH, passing over the folders that `distrust` names and every relative one:
 * the repository under review must never supply a program.
 */
export function findExecutable(command: string, env: Env, distrust?: (folder: string) => boolean): string | null {
  const windows = process.platform === 'win32';
  const extensions = windows ? (env.PATHEXT ?? '.EXE;.CMD').split(';') : [''];
  const paths = isAbsolute(command)
    ? [command]
    : (env.PATH ?? env.Path ?? '')
        .split(delimiter)
        .filter((folder) => isAbsolute(folder) && !distrust?.(folder))
        .flatMap((folder) => extensions.map((extension) => join(folder, command + extension)));
  return paths.find(isExecutable) ?? null;
}

function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
