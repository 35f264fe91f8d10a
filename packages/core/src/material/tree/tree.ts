import { mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { SUBMODULE_MODE } from '../../git/disk.ts';
import { encryptedPaths } from '../../git/filters.ts';
import { gitFields, pathIn, type Repository, unlessGitFails } from '../../git/git.ts';
import { holdsHome, realPath } from '../../git/root.ts';
import type { Context } from '../../model/context.ts';
import type { LentTree, ReviewerView } from '../../model/target.ts';
import { linkedSecrets } from '../../secrets/aliases.ts';
import { isUnlistedSecret, SECRET_NAMES } from '../../secrets/files.ts';
import { withScratch } from '../../system/scratch.ts';
import { listOverlooked } from '../target/overlooked.ts';
import { typedEntries } from '../target/search.ts';
import { writeSnapshot } from './snapshot.ts';
import { readTreeFile } from './tree-file.ts';

// Package managers fill these with thousands of folders, and with no repository.
const PACKAGE_FOLDERS = new Set(['node_modules', 'site-packages', '__pycache__']);

/**
 * Lends the folder that a reviewer may read. A snapshot is removed afterwards. It is built at `at` where given,
 * replacing what is there: a resumed conversation needs the same path each time.
 */
export async function withTree<T>(
  place: ReviewerView & { maskedFiles?: string[] },
  context: Context,
  use: (tree: LentTree | null) => Promise<T>,
  at?: string,
): Promise<T> {
  const { root, tree, maskedFiles = [], fingerprints } = place;
  if (!root || !tree || holdsHome(root, context.env)) return use(null);
  const repository = { root, context };
  const lend = (folder: string, hidden: string[]) => {
    const lent = { root: folder, denied: [...new Set(['.git', ...hidden, ...maskedFiles])], secretNames: SECRET_NAMES };
    return use({ ...lent, read: (path, options) => readTreeFile({ ...lent, fingerprints }, path, options) });
  };
  if (tree.kind === 'live') {
    const hidden = await unlessGitFails(hiddenPaths(repository));
    return hidden ? lend(realPath(root), hidden) : use(null);
  }

  if (tree.kind === 'staged') return use(null);
  let lent = false;
  const lendSnapshot = async (path: string) => {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    const folder = realPath(path);
    await writeSnapshot(repository, tree.treeish, folder, maskedFiles);
    lent = true;
    return lend(folder, linkedSecrets(repository, (await listOverlooked(repository, false)).links));
  };
  if (at !== undefined) {
    try {
      await rm(at, { recursive: true, force: true, maxRetries: 3 });
      return await withScratch(context.env, ({ path }) => lendSnapshot(path), at);
    } catch (error) {
      // A state folder without room for the snapshot may cost the conversation, but not the review.
      if (lent || context.signal?.aborted) throw error;
    }
  }
  return withScratch(context.env, ({ path }) => lendSnapshot(join(path, 'tree')));
}

async function hiddenPaths(repository: Repository): Promise<string[]> {
  const files: string[] = [];
  const folders: string[] = [];
  for (const entry of await gitFields(repository, ['ls-files', '-z', '--stage', '--others', '--directory'])) {
    // An untracked path comes bare, and may hold a tab of its own.
    const path = /^\d{6} [\da-f]+ \d\t/.test(entry) ? pathIn(entry) : entry;
    if (entry.endsWith('/')) folders.push(entry.slice(0, -1));
    else (entry.startsWith(`${SUBMODULE_MODE} `) ? folders : files).push(path);
  }
  const { gitFolders, links, copies } = walk(repository, folders);
  return [
    ...gitFolders,
    ...files.filter(isUnlistedSecret),
    ...copies,
    ...linkedSecrets(repository, [...files, ...links]),
    ...(await encryptedPaths(repository, files)),
  ];
}

/** `folders` are the submodules and the folders that git does not track, ignored ones too: only those are walked. */
function walk(repository: Repository, folders: string[]) {
  const gitFolders: string[] = [];
  const links: string[] = [];
  const copies: string[] = [];
  for (const folder of folders) {
    if (PACKAGE_FOLDERS.has(folder.slice(folder.lastIndexOf('/') + 1))) continue;
    const entries = typedEntries(join(repository.root, folder));
    const isCache = entries.some(({ name }) => name === 'CACHEDIR.TAG');
    for (const entry of entries) {
      if (entry.name === '.git') gitFolders.push(`${folder}/.git`);
      else if (entry.isSymbolicLink()) links.push(`${folder}/${entry.name}`);
      else if (entry.isDirectory() && !isCache) folders.push(`${folder}/${entry.name}`);
      else if (entry.isFile() && isUnlistedSecret(`${folder}/${entry.name}`)) copies.push(`${folder}/${entry.name}`);
    }
  }
  return { gitFolders: gitFolders.sort(), links, copies };
}
