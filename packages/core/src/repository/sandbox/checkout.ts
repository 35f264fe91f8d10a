import { chmodSync, constants, copyFileSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readFromDisk, SUBMODULE_MODE } from '../../git/disk.ts';
import { encryptedPaths, readAttribute, withoutFilters } from '../../git/filters.ts';
import { git, type Repository } from '../../git/git.ts';
import { realPath, sharedGitFolder } from '../../git/root.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { type Borrower, type Change, type KindOf, listChanges, withBorrowedObjects } from './tree-changes.ts';

/** A tree on disk, as a checkout that no run can write to and what must change in it. */
export interface TreeOnDisk {
  checkout: string;
  /** To delete first, each as `Change.bytes`. */
  removed: string[];
  kindOf: KindOf;
  /** The top folder is the empty string. */
  folders: string[];
}

interface Checkout {
  tree: string;
  folder: string;
  entries: Map<string, Change>;
  folders: string[];
  attributes: Change[];
}

const isAttributes = ({ path }: Change) => posix.basename(path) === '.gitattributes';
const isFolder = ({ kind }: Change) => kind === 'folder';

/**
 * Checks out the first tree that is asked for into `scratch`. Of a later one, it writes only the files that differ,
 * into `changesFolder`. One call must end before the next begins.
 */
export function openCheckouts(source: Repository, objectFolders: string[], scratch: string) {
  const checkouts: Checkout[] = [];
  let opened: { borrower: Borrower; live: Repository } | undefined;
  let count = 0;

  return async (tree: string, changesFolder: string): Promise<TreeOnDisk> => {
    opened ??= {
      borrower: await makeBorrower(source, objectFolders, join(scratch, 'git'), tree),
      live: await withoutFilters(source),
    };
    const { borrower, live } = opened;
    const write = async (changes: Change[], attributes: Change[], folder: string) => {
      const files = changes.filter(({ kind, path }) => kind && kind !== 'folder' && !isSecretFile(path));
      const paths = files.map(({ path }) => path);
      // In a tree of the working folder, what git-crypt and the like protect is plain text.
      const encrypted = await encryptedPaths(live, paths);
      const open = files.filter(({ path }) => !encrypted.has(path));
      mkdirSync(folder, { recursive: true });
      for (const { mode, path } of changes)
        if (mode === SUBMODULE_MODE) mkdirSync(join(folder, path), { recursive: true });
      if (open.length > 0)
        await writeFiles(borrower, [...attributes, ...open], folder, join(scratch, `index-${count++}`));
    };

    for (const checkout of checkouts) {
      const changes = checkout.tree === tree ? [] : await listChanges(borrower, checkout.tree, tree);
      if (changes.some((change) => needsOwnCheckout(change, checkout))) continue;
      await write(changes, checkout.attributes, changesFolder);
      return describe(checkout, changes);
    }

    const all = await listChanges(borrower, borrower.emptyTree, tree);
    const checkout = {
      tree,
      folder: join(scratch, `tree-${count++}`),
      entries: new Map(all.map((change) => [change.path, change])),
      folders: ['', ...all.filter(isFolder).map(({ path }) => path)],
      attributes: all.filter(isAttributes),
    };
    await write(all, [], checkout.folder);
    checkouts.push(checkout);
    return describe(checkout, []);
  };
}

/** Attributes alter other files' bytes. And nothing may be mounted below what is still a link in the checkout. */
function needsOwnCheckout(change: Change, { entries }: Checkout): boolean {
  const before = entries.get(change.path);
  const changesMode = before && change.kind && before.mode !== change.mode;
  return isAttributes(change) || Boolean(changesMode && (isFolder(before) || isFolder(change)));
}

function describe({ folder, entries, folders }: Checkout, changes: Change[]): TreeOnDisk {
  const changed = new Map(changes.map((change) => [change.path, change]));
  const kindOf: KindOf = (path) => (changed.get(path) ?? entries.get(path))?.kind;
  const added = changes.filter((change) => isFolder(change) && !entries.has(change.path));
  return {
    checkout: folder,
    removed: changes.filter((change) => !isFolder(change) && entries.has(change.path)).map(({ bytes }) => bytes),
    kindOf,
    folders: [...folders.filter((path) => !path || kindOf(path)), ...added.map(({ path }) => path)],
  };
}

async function makeBorrower(source: Repository, objectFolders: string[], folder: string, anId: string) {
  mkdirSync(folder, { recursive: true });
  const own = { ...source, env: { GIT_DIR: folder, GIT_WORK_TREE: folder } };
  await git(own, ['init', '--quiet', '--template=', `--object-format=${anId.length === 40 ? 'sha1' : 'sha256'}`]);
  const repository = await withoutFilters(own);
  const emptyTree = (await git(repository, ['mktree'])).trim();
  return { repository, emptyTree, lenders: new Set([sharedGitFolder(source.root)]), objectFolders };
}

async function writeFiles(borrower: Borrower, files: Change[], folder: string, index: string): Promise<void> {
  const { env, config = [], ...rest } = withBorrowedObjects(borrower);
  const repository: Repository = {
    ...rest,
    env: { ...env, GIT_WORK_TREE: folder, GIT_INDEX_FILE: index },
    config: [...config, ['checkout.workers', '0']],
  };
  const input = Buffer.from(files.map(({ mode, id, bytes }) => `${mode} ${id}\t${bytes}\0`).join(''), 'latin1');
  await git(repository, ['update-index', '-z', '--index-info'], { input });
  await git(repository, ['checkout-index', '--all', '--force']);
  await fillInLargeFiles(repository, [...borrower.lenders], files, folder);
}

/** Does the work of Git LFS's filter, from what it has stored here. A file that it never fetched stays a pointer. */
async function fillInLargeFiles(repository: Repository, gitFolders: string[], files: Change[], folder: string) {
  const stores = gitFolders.map((each) => join(each, 'lfs', 'objects')).filter(existsSync);
  if (stores.length === 0) return;
  const paths = files.filter(({ kind }) => kind === 'file').map(({ path }) => path);
  for (const [path, filter] of await readAttribute(repository, paths, '--cached', 'filter')) {
    const file = join(folder, path);
    if (filter !== 'lfs' || realPath(file) !== file) continue;
    const pointer = readFromDisk(file, 1024)?.bytes.toString() ?? '';
    const id = /^version https:\/\/git-lfs\S+\s+oid sha256:([0-9a-f]{64})\s/.exec(pointer)?.[1];
    const stored = id && stores.map((store) => join(store, id.slice(0, 2), id.slice(2, 4), id)).find(existsSync);
    if (!stored) continue;
    const { mode } = statSync(file);
    copyFileSync(stored, file, constants.COPYFILE_FICLONE);
    chmodSync(file, mode);
  }
}
