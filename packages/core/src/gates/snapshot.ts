import { accessSync, constants, cpSync, existsSync, lstatSync } from 'node:fs';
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
    const update = (flags: string[], paths: string[]) =>
      git(repository, ['update-index', ...flags, '-z', '--stdin'], {
        input: paths.map((path) => `${path}\0`).join(''),
      });
    const [deleted, copied] = await Promise.all([changedPaths(repository, 'D'), pathsToCopy(repository)]);
    // `--remove` refuses a file whose folder has become a link.
    if (deleted.length > 0) await update(['--force-remove'], deleted);
    if (copied.length > 0) await update(['--add', '--remove', '--replace'], copied);
    return use({ repository, scratch, tree: (await git(repository, ['write-tree'])).trim() });
  });
}

function changedPaths(repository: Repository, filter: string): Promise<string[]> {
  const flags = ['-z', '--name-only', '--ignore-submodules=dirty', `--diff-filter=${filter}`];
  return gitFields(repository, ['diff-files', ...flags]);
}

async function pathsToCopy(repository: Repository): Promise<string[]> {
  const paths = [...new Set((await Promise.all([changedPaths(repository, 'd'), untrackedPaths(repository)])).flat())];
  const encrypted = await encryptedPaths(repository, paths);
  const isWanted = (path: string) => !path.endsWith('/') && !isSecretFile(path) && !encrypted.has(path);
  return paths.filter((path) => isWanted(path) && canCopy(join(repository.root, path)));
}

/** A file that is left out stays in every change, where a review lists it as skipped. */
function canCopy(path: string): boolean {
  try {
    const stats = lstatSync(path);
    if (stats.isFile()) accessSync(path, constants.R_OK);
    return stats.size <= LARGEST_KEPT;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EACCES';
  }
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

/** Starts from the snapshot, so that git is told only of the few paths that differ. */
export async function treeOf({ repository, scratch, tree }: Snapshot, entries: Entries): Promise<string> {
  const other = { ...repository, env: { ...repository.env, GIT_INDEX_FILE: join(scratch, 'other-index') } };
  const [present] = await Promise.all([entriesOf(repository, tree), git(other, ['read-tree', tree])]);
  const gone = [...present].flatMap(([path, entry]) => (entries.has(path) ? [] : `0 ${idOf(entry)}\t${path}\0`));
  const changed = [...entries].flatMap(([path, entry]) => (present.get(path) === entry ? [] : `${entry}\t${path}\0`));
  await git(other, ['update-index', '-z', '--index-info'], { input: [...gone, ...changed].join('') });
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
