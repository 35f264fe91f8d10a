// One state of a repository as a tree of entries: the working folder, the index or a commit.
import { join } from 'node:path';
import { openBlobReader } from '../git/blob-reader.ts';
import { LINK_MODE, SUBMODULE_MODE, statsOf } from '../git/disk.ts';
import { type Repository, unlessGitFails } from '../git/git.ts';
import { followPointer } from '../git/lfs.ts';
import { repositoryRoot } from '../git/root.ts';
import type { ReviewedTree } from '../model/target.ts';
import { listFolder } from '../system/files.ts';
import { remembering } from '../system/remembering.ts';
import { plural } from '../system/units.ts';
import { below, type Entry, type FileEntry, type Folder, MAX_FILE_BYTES, type Query, Refusal } from './entries.ts';
import { grep } from './grep.ts';
import { byFolder, type Listed, listStored, listWorking, treeishOf } from './listing.ts';
import type { Secrets } from './secrets.ts';
import { fileOnDisk, unlistedEntry } from './untracked.ts';

const NOT_HERE = 'That is in a submodule of which this clone lacks the files.';

/** Its top folder. `secrets` learns what this state gives away before anything can be read of it. */
export async function openState(repository: Repository, tree: ReviewedTree, secrets: Secrets): Promise<Folder> {
  const isLive = tree.kind === 'live';
  const listing = isLive ? listWorking(repository) : listStored(repository, tree);
  const [files] = await Promise.all([listing, secrets.learnFromDisk(repository, isLive ? listing : undefined)]);
  const folders = byFolder(files);
  const readBlob = openBlobReader(repository, MAX_FILE_BYTES);

  function storedFile({ mode, id = '' }: Listed): FileEntry {
    const load = async () => {
      const blob = await readBlob(id);
      return blob && followPointer(repository, blob, MAX_FILE_BYTES);
    };
    return { kind: mode === LINK_MODE ? 'link' : 'file', mode, load };
  }

  /** `isOnDisk` says that the working folder has the folder above too, and not through a link. */
  function listedEntry(path: string, file: Listed | null, isOnDisk: boolean): Entry | undefined {
    const stats = isOnDisk ? statsOf(repository, path) : undefined;
    const isFolder = Boolean(stats?.isDirectory());
    if (isLive && stats && !isFolder) return file ? fileOnDisk(repository, path, stats) : undefined;
    if (isLive && !stats && !file && !files.some((each) => each.isSparse && each.path.startsWith(`${path}/`)))
      return undefined;
    if (!file || (isLive && folders.has(path))) return folderAt(path, isFolder);
    if (file.mode === SUBMODULE_MODE) return isFolder ? submodule(path) : nestedFolder(async () => null);
    return !isLive || file.isSparse ? storedFile(file) : undefined;
  }

  const submodule = remembering((path) =>
    nestedFolder(async () => {
      const root = join(repository.root, path);
      if (repositoryRoot(root) !== root) return null;
      const treeish = files.find((file) => file.path === path)?.id ?? '';
      const pinned: ReviewedTree = isLive ? tree : { kind: 'snapshot', treeish };
      return unlessGitFails(openState({ root, context: repository.context }, pinned, secrets));
    }),
  );

  function folderAt(path: string, isOnDisk: boolean): Folder {
    const listed = folders.get(path) ?? new Map<string, Listed | null>();
    const onDisk = () => (isOnDisk ? listFolder(join(repository.root, path)) : []);
    return {
      kind: 'folder',
      names: async () => [...new Set([...listed.keys(), ...onDisk()])],
      async entry(name) {
        const file = listed.get(name);
        if (file !== undefined) return listedEntry(below(path, name), file, isOnDisk);
        return onDisk().includes(name) ? unlistedEntry(repository, below(path, name)) : undefined;
      },
      filesWith: (query) => filesWith(path, query),
    };
  }

  async function* filesWith(folder: string, query: Query) {
    const lead = folder && `${folder}/`;
    const inside = folder ? files.filter(({ path }) => path.startsWith(lead)) : files;
    const absent = new Set(inside.filter(({ path, isSparse, isRemote }) => isRemote || (isSparse && !isThere(path))));
    if (absent.size > 0)
      query.notes.add(`${plural(absent.size, 'file')} not searched, since this clone is sparse or partial.`);
    // In a partial clone, `git grep` would fetch each file that it lacks.
    const canGrep = isLive || absent.size === 0;
    const unknown = inside.filter((file) => (file.escapesGrep || !canGrep) && !absent.has(file));
    const given = new Set(unknown.map(({ path }) => path.slice(lead.length)));
    yield* given;
    if (!canGrep) return;
    for await (const path of grep(repository, isLive ? 'tracked files' : { treeish: treeishOf(tree) }, folder, query)) {
      if (!given.has(path)) yield path;
    }
  }
  const isThere = (path: string) => statsOf(repository, path) !== undefined;

  const top = folderAt('', true);
  if (!isLive) await secrets.learnFromStored(repository, top, files);
  return top;
}

/** Opened only when something in it is asked for. */
function nestedFolder(open: () => Promise<Folder | null>): Folder {
  let opened: Promise<Folder | null> | undefined;
  const top = async () => {
    opened ??= open();
    const folder = await opened;
    if (!folder) throw new Refusal(NOT_HERE);
    return folder;
  };
  return {
    kind: 'folder',
    isApart: true,
    names: async () => (await top()).names(),
    entry: async (name) => (await top()).entry(name),
    async *filesWith(query) {
      yield* (await top()).filesWith(query);
    },
  };
}
