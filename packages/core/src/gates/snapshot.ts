import { cpSync, existsSync, lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { listFolder, remove, saveText } from '../runs/files.ts';
import { withScratch } from '../scratch.ts';
import { isSecretFile } from '../secrets/files.ts';
import { encryptedPaths, withoutFilters } from '../target/filters.ts';
import { git, gitFields, type Repository } from '../target/git.ts';
import { untrackedPaths } from '../target/working.ts';
import { type Glance, gitFolder } from './idle.ts';

/** Far more than a review takes, so a larger file is data, and not worth a copy. */
const LARGEST_KEPT = 20_000_000;
const UNUSED_KEPT_MS = 86_400_000;

/** The working folder as a tree object, which the user's repository does not hold. */
export interface Snapshot {
  /** Reads the user's objects and ours, and writes only ours. Its index also tracks what is untracked. */
  repository: Repository;
  tree: string;
  scratch: string;
}

/** `MODE ID` by path. */
export type Entries = Map<string, string>;

/** False when the state folder cannot be written. */
export async function openObjectStore({ repository, folder }: Glance): Promise<boolean> {
  const theirs = (await git(repository, ['rev-parse', '--git-path', 'objects'])).replace(/\n$/, '');
  return saveText(join(folder, 'objects', 'info', 'alternates'), `${resolve(repository.root, theirs)}\n`);
}

export async function withSnapshot<T>(glance: Glance, use: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  const unfiltered = await withoutFilters(glance.repository);
  return withScratch(unfiltered.context.env, async ({ path: scratch }) => {
    const [index, copy] = [join(gitFolder(unfiltered.root), 'index'), join(scratch, 'index')];
    // By the index's own time, git knows which entries to distrust.
    if (existsSync(index)) cpSync(index, copy, { preserveTimestamps: true });
    const env = { GIT_INDEX_FILE: copy, GIT_OBJECT_DIRECTORY: join(glance.folder, 'objects') };
    const repository = { ...unfiltered, env };
    const input = (await pathsToCopy(repository)).map((path) => `${path}\0`).join('');
    await git(repository, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
    return use({ repository, scratch, tree: (await git(repository, ['write-tree'])).trim() });
  });
}

async function pathsToCopy(repository: Repository): Promise<string[]> {
  const changed = gitFields(repository, ['diff-files', '-z', '--name-only', '--ignore-submodules=dirty']);
  const paths = [...new Set((await Promise.all([changed, untrackedPaths(repository)])).flat())];
  const encrypted = await encryptedPaths(repository, paths);
  const isSmall = (path: string) =>
    !existsSync(join(repository.root, path)) || lstatSync(join(repository.root, path)).size <= LARGEST_KEPT;
  return paths.filter((path) => !path.endsWith('/') && !isSecretFile(path) && !encrypted.has(path) && isSmall(path));
}

export async function entriesOf(repository: Repository, treeish: string | null, flags = ['-r']): Promise<Entries> {
  const listing = treeish ? await gitFields(repository, ['ls-tree', ...flags, '-z', '--full-tree', treeish]) : [];
  return new Map(
    listing.map((line) => {
      const tab = line.indexOf('\t');
      return [line.slice(tab + 1), line.slice(0, tab).replace(/ \w+ /, ' ')];
    }),
  );
}

export const idOf = (entry: string): string => entry.slice(entry.indexOf(' ') + 1);

export function setEntry(entries: Entries, path: string, entry: string | undefined): void {
  if (entry) entries.set(path, entry);
  else entries.delete(path);
}

export async function treeOf({ repository, scratch }: Snapshot, entries: Entries): Promise<string> {
  const index = join(scratch, 'other-index');
  remove(index);
  const other = { ...repository, env: { ...repository.env, GIT_INDEX_FILE: index } };
  const input = [...entries].map(([path, entry]) => `${entry}\t${path}\0`).join('');
  await git(other, ['update-index', '-z', '--index-info'], { input });
  // A partial clone lacks the files that it never checked out.
  return (await git(other, ['write-tree', '--missing-ok'])).trim();
}

/** Drops our copies of earlier versions. A day's grace covers another session's review that is still running. */
export async function prune({ repository }: Snapshot, folder: string, tree: string, also: string[]): Promise<void> {
  const entries = await entriesOf(repository, tree, ['-r', '-t']);
  const needed = new Set([tree, ...[...entries.values(), ...also].map(idOf)]);
  for (const prefix of listFolder(join(folder, 'objects')).filter((name) => name.length === 2)) {
    for (const rest of listFolder(join(folder, 'objects', prefix))) {
      const path = join(folder, 'objects', prefix, rest);
      const age = Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (!needed.has(prefix + rest) && age > UNUSED_KEPT_MS) remove(path);
    }
  }
}
