import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Machine } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { gitFolder, pathInside, realPath, repositoryRoot } from '../../git/root.ts';
import type { Context } from '../../model/context.ts';
import { digest } from '../../system/digest.ts';
import { recall, save } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';

const stored = z.object({ index: z.string(), tracked: z.boolean() });

/** The folders from the working one up to its repository's top, and the main checkout of a worktree. */
export function projectOf(context: Context): Pick<Machine, 'projectFolders' | 'isTracked'> {
  const here = realPath(context.cwd);
  const root = repositoryRoot(here);
  if (!root) return { projectFolders: [here], isTracked: async () => false };
  const upFrom = (folder: string): string[] => (folder === root ? [root] : [folder, ...upFrom(dirname(folder))]);
  const main = /^(.+)[\\/]\.git[\\/]worktrees[\\/][^\\/]+$/.exec(gitFolder(root))?.[1];
  return {
    projectFolders: [...upFrom(here), ...(main ? [main] : [])],
    isTracked: (path) => isTracked(main && pathInside(root, path) === null ? main : root, path, context),
  };
}

/** The answer is kept until the index changes. */
async function isTracked(root: string, path: string, context: Context): Promise<boolean> {
  const { ino, ctimeMs } = statSync(join(gitFolder(root), 'index'), { throwIfNoEntry: false }) ?? {};
  const index = `${ino} ${ctimeMs}`;
  const file = statePath(context.env, 'probes', `${digest('tracked', path)}.json`);
  const known = recall(file, stored);
  if (known?.index === index) return known.tracked;

  const { gitFields, unlessGitFails } = await import('../../git/git.ts');
  // A branch can also supply the file through a link or a submodule above it, or under another case.
  const name = (pathInside(root, path) ?? '').toLowerCase();
  const top = `:(icase,literal)${name.split('/')[0]}`;
  const entries = await unlessGitFails(gitFields({ root, context }, ['ls-files', '-z', '--', top]));
  const tracked = Boolean(entries?.some((entry) => `${name}/`.startsWith(`${entry.toLowerCase()}/`)));
  if (entries) save(file, { index, tracked });
  return tracked;
}
