// Of what a state of the repository does not list, only installed dependencies can be read. They are always on disk.
import { existsSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { LINK_MODE, readFromDisk, statsOf } from '../git/disk.ts';
import type { Repository } from '../git/git.ts';
import { listFolder } from '../system/files.ts';
import { below, type Entry, type FileEntry, type Folder, MAX_FILE_BYTES } from './entries.ts';
import { grep } from './grep.ts';

const PACKAGES = /^(node_modules|site-packages)$/;
/** Rails and others keep `vendor` in git, and install into a folder of it. */
const VENDOR = /(^|\/)vendor(\/[^/]+)?$/;
/** Builds keep their results here, with the values of the environment filled in. */
const BUILD_CACHE = /(^|\/)node_modules\/\.(cache|vite[^/]*)$/;
const VIRTUAL_ENVIRONMENT = ['pyvenv.cfg', 'conda-meta'];

export function fileOnDisk({ root }: Repository, path: string, stats: Stats): FileEntry | undefined {
  const load = async () => readFromDisk(join(root, path), stats.size > MAX_FILE_BYTES ? 0 : MAX_FILE_BYTES);
  if (stats.isSymbolicLink()) return { kind: 'link', mode: LINK_MODE, load };
  return stats.isFile() ? { kind: 'file', mode: stats.mode & 0o100 ? '100755' : '100644', load } : undefined;
}

/** What may be seen of a name that is on disk in a listed folder, and is not listed itself. */
export function unlistedEntry(repository: Repository, path: string): Entry | undefined {
  if (VENDOR.test(path) && statsOf(repository, path)?.isDirectory()) return installedFolder(repository, path);
  const isEnvironment = VIRTUAL_ENVIRONMENT.some((name) => existsSync(join(repository.root, path, name)));
  return towardsPackages(repository, path, !isEnvironment);
}

function towardsPackages(repository: Repository, path: string, isHidden: boolean): Entry | undefined {
  if (PACKAGES.test(path.slice(path.lastIndexOf('/') + 1))) {
    const entry = installedEntry(repository, path);
    return entry?.kind === 'file' ? undefined : entry;
  }
  if (!statsOf(repository, path)?.isDirectory()) return undefined;
  const names = async () => listFolder(join(repository.root, path));
  const entry = async (name: string) =>
    (await names()).includes(name) ? towardsPackages(repository, below(path, name), isHidden) : undefined;
  return {
    kind: 'folder',
    isApart: !isHidden,
    isHidden,
    names,
    entry,
    async *filesWith(query) {
      for (const name of await names()) {
        const inner = await entry(name);
        if (inner?.kind === 'folder') for await (const file of inner.filesWith(query)) yield below(name, file);
      }
    },
  };
}

function installedEntry(repository: Repository, path: string): Entry | undefined {
  const stats = BUILD_CACHE.test(path) ? undefined : statsOf(repository, path);
  return stats && (stats.isDirectory() ? installedFolder(repository, path) : fileOnDisk(repository, path, stats));
}

function installedFolder(repository: Repository, path: string): Folder {
  let listed: Set<string> | undefined;
  const names = () => (listed ??= new Set(listFolder(join(repository.root, path))));
  return {
    kind: 'folder',
    isApart: true,
    names: async () => [...names()],
    // Only by its exact name: a file system may take other spellings, which the rules for secret files would miss.
    entry: async (name) => (names().has(name) ? installedEntry(repository, below(path, name)) : undefined),
    filesWith: (query) => grep(repository, 'all files', path, query),
  };
}
