import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { readIfThere, unlessRefused } from '../system/files.ts';
import { homeFolder, isWithin } from '../system/folders.ts';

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

/** In a linked worktree or a submodule, `.git` is a file that names the folder. */
export function gitFolder(root: string): string {
  return resolve(root, /^gitdir: (.*)/.exec(readIfThere(join(root, '.git')) ?? '')?.[1] ?? '.git');
}

/** The folder that all worktrees of the repository share. */
export function sharedGitFolder(root: string): string {
  const own = gitFolder(root);
  return resolve(own, readIfThere(join(own, 'commondir'))?.trim() ?? '');
}

/** A repository of dotfiles holds everything the user has, so no reviewer may look into it. */
export function holdsHome(root: string, env: Env): boolean {
  return isWithin(root, realPath(homeFolder(env)));
}

/** `path` relative to `folder` with forward slashes, or null when it lies outside. */
export function pathInside(folder: string, path: string): string | null {
  return isWithin(folder, path) ? relative(folder, path).replaceAll(sep, '/') : null;
}

/** The path with links resolved, or as it is when it leads nowhere. */
export const realPath = (path: string): string => unlessRefused(() => realpathSync.native(path)) ?? path;
