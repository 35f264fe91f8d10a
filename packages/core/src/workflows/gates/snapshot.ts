import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { git, gitFields, type Repository } from '../../git/git.ts';
import type { Snapshot } from '../../material/target/working-tree.ts';
import { listFolder, remove } from '../../system/files.ts';

const UNUSED_KEPT_MS = 86_400_000;

/** `MODE ID` by path. */
export type Entries = Map<string, string>;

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
