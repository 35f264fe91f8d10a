// Which files a state of the repository has, by git's word.
import { join } from 'node:path';
import { listMissingObjects } from '../git/blobs.ts';
import { LINK_MODE, SUBMODULE_MODE } from '../git/disk.ts';
import { gitFields, pathIn, type Repository } from '../git/git.ts';
import { sharedGitFolder } from '../git/root.ts';
import { partsOf } from '../git/versions.ts';
import type { ReviewedTree } from '../model/target.ts';
import { listFolder } from '../system/files.ts';

export interface Listed {
  path: string;
  mode: string;
  /** An untracked file has none. */
  id?: string;
  /** `git grep` would pass it over, or look at other content. */
  escapesGrep?: boolean;
  /** A sparse checkout may have left it out. */
  isSparse?: boolean;
  /** A partial clone has not fetched it. */
  isRemote?: boolean;
}

export type StoredTree = Exclude<ReviewedTree, { kind: 'live' }>;

export const treeishOf = (tree: StoredTree): string => (tree.kind === 'staged' ? tree.base : tree.treeish);

/** All that git tracks or would add. A nested repository is listed like a submodule. */
export async function listWorking(repository: Repository): Promise<Listed[]> {
  const entries = await gitFields(repository, ['ls-files', '-z', '-v', '--stage', '--others', '--exclude-standard']);
  return entries.map((entry): Listed => {
    const [tag] = entry;
    if (tag === '?' && entry.endsWith('/')) return { path: entry.slice(2, -1), mode: SUBMODULE_MODE };
    if (tag === '?') return { path: entry.slice(2), mode: '100644', escapesGrep: true };
    const mode = entry.slice(2, 8);
    const id = entry.slice(9, entry.indexOf(' ', 9));
    const escapesGrep = tag !== 'H' || mode === LINK_MODE;
    return { path: pathIn(entry), mode, id, escapesGrep, isSparse: tag === 'S' || tag === 's' };
  });
}

/** The ignored files that are not in an ignored folder. */
export async function listIgnored(repository: Repository): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  return (await gitFields(repository, args)).filter((path) => !path.endsWith('/'));
}

export async function listStored(repository: Repository, tree: StoredTree): Promise<Listed[]> {
  const treeish = treeishOf(tree);
  const [entries, missing] = await Promise.all([
    gitFields(repository, ['ls-tree', '-r', '-z', '--full-tree', '--end-of-options', treeish]),
    isPartialClone(repository) ? listMissingObjects(repository, treeish) : undefined,
  ]);
  const listed = entries.map((entry): Listed => {
    const tab = entry.indexOf('\t');
    const id = entry.slice(entry.indexOf(' ', 7) + 1, tab);
    return { path: entry.slice(tab + 1), mode: entry.slice(0, 6), id, isRemote: missing?.has(id) };
  });
  if (tree.kind !== 'staged') return listed;
  const changed = new Set(tree.changes.map(({ path }) => path));
  const staged = tree.changes.flatMap(({ path, version }) =>
    version ? { path, ...partsOf(version), escapesGrep: true } : [],
  );
  return [...staged, ...listed.filter(({ path }) => !changed.has(path))];
}

function isPartialClone({ root }: Repository): boolean {
  return listFolder(join(sharedGitFolder(root), 'objects', 'pack')).some((name) => name.endsWith('.promisor'));
}

/** By folder, what it holds: a file's entry, or null for a folder. */
export function byFolder(files: Listed[]): Map<string, Map<string, Listed | null>> {
  const folders = new Map([['', new Map<string, Listed | null>()]]);
  const add = (path: string, file: Listed | null) => {
    const slash = path.lastIndexOf('/');
    const parent = path.slice(0, Math.max(slash, 0));
    if (!folders.has(parent)) {
      folders.set(parent, new Map());
      add(parent, null);
    }
    const [names, name] = [folders.get(parent), path.slice(slash + 1)];
    // In the working folder, a file may have taken the place of a folder that the index still has.
    if (file || !names?.has(name)) names?.set(name, file);
  };
  for (const file of files) add(file.path, file);
  return folders;
}
