import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { Env } from '@adv-review/adapters/types';

/** The top folder of the repository or worktree around `cwd`, with links resolved. */
export function repositoryRoot(cwd: string): string | null {
  for (let folder = realPath(cwd); ; folder = dirname(folder)) {
    // Sandboxes leave an empty `.git` behind as a mount point.
    const marker = join(folder, '.git');
    if (existsSync(marker)) {
      const stats = statSync(marker);
      if (stats.isFile() ? stats.size > 0 : existsSync(join(marker, 'HEAD'))) return folder;
    }
    if (folder === dirname(folder)) return null;
  }
}

/** A repository of dotfiles holds everything the user has, so no reviewer may look into it. */
export function holdsHome(root: string, env: Env): boolean {
  return pathInside(root, realPath(env.HOME || env.USERPROFILE || homedir())) !== null;
}

/** `path` relative to `folder` with forward slashes, or null when it lies outside. */
export function pathInside(folder: string, path: string): string | null {
  const parts = relative(folder, path).split(sep);
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? null : parts.join('/');
}

/** The path with links resolved, or as it is when it leads nowhere. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
