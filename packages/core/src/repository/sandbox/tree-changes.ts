// What differs between two trees, with each submodule's files in place of its commit.
import { join } from 'node:path';
import { LINK_MODE, SUBMODULE_MODE } from '../../git/disk.ts';
import { gitStream, type Repository } from '../../git/git.ts';
import { repositoryRoot, sharedGitFolder } from '../../git/root.ts';

export type Kind = 'file' | 'link' | 'folder';
export type KindOf = (path: string) => Kind | undefined;

export interface Change {
  path: string;
  /** The path's bytes as Latin-1, since a name need not be UTF-8. */
  bytes: string;
  /** Undefined where it is deleted. */
  kind: Kind | undefined;
  mode: string;
  id: string;
}

/** A git folder of ours, with none of the repository's config, hooks or remotes, that borrows its objects. */
export interface Borrower {
  repository: Repository;
  emptyTree: string;
  /** The git folders whose objects it reads. That of a submodule is added when one is met. */
  lenders: Set<string>;
  objectFolders: string[];
}

const KINDS: Record<string, Kind | undefined> = {
  '100644': 'file',
  '100755': 'file',
  [LINK_MODE]: 'link',
  '040000': 'folder',
  [SUBMODULE_MODE]: 'folder',
};

export function withBorrowedObjects({ repository, lenders, objectFolders }: Borrower): Repository {
  const folders = [...[...lenders].map((folder) => join(folder, 'objects')), ...objectFolders];
  const GIT_ALTERNATE_OBJECT_DIRECTORIES = folders.map((folder) => JSON.stringify(folder)).join(':');
  return { ...repository, env: { ...repository.env, GIT_ALTERNATE_OBJECT_DIRECTORIES } };
}

/** A path that turns from a file into a folder, or back, is listed twice. */
export async function listChanges(borrower: Borrower, from: string, to: string, prefix = ''): Promise<Change[]> {
  const args = ['diff-tree', '-r', '-t', '-z', '--no-renames', '--ignore-submodules=none', from, to, '--'];
  const chunks: Buffer[] = [];
  for await (const chunk of gitStream(withBorrowedObjects(borrower), args)) chunks.push(chunk);
  const fields = Buffer.concat(chunks).toString('latin1').split('\0');

  const changes: Change[] = [];
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [oldMode, mode = '', oldId = '', id = ''] = `${fields[at]}`.slice(1).split(' ');
    const bytes = prefix + fields[at + 1];
    const path = /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
    // Git checks out no such path either.
    if (/(^|\/)(\.\.?|\.git)(\/|$)/i.test(path)) continue;
    changes.push({ path, bytes, kind: KINDS[mode], mode, id });
    if (oldMode !== SUBMODULE_MODE && mode !== SUBMODULE_MODE) continue;

    // A submodule that the user has not checked out is an empty folder here too.
    const folder = join(borrower.repository.root, path);
    if (repositoryRoot(folder) !== folder) continue;
    borrower.lenders.add(sharedGitFolder(folder));
    const before = oldMode === SUBMODULE_MODE ? oldId : borrower.emptyTree;
    const after = mode === SUBMODULE_MODE ? id : borrower.emptyTree;
    for (const change of await listChanges(borrower, before, after, `${bytes}/`)) changes.push(change);
  }
  return changes;
}
