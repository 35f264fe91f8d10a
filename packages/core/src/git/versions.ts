// Files by their content. model/change.ts says what a version is.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { LINK_MODE, readFromDisk } from './disk.ts';
import { withoutFilters } from './filters.ts';
import { git, gitFields, pathIn, type Repository } from './git.ts';
import { sharedGitFolder } from './root.ts';

const PLAIN_MODE = '100644';
/** More would risk the system's limit on a command line. */
const MOST_NAMED = 200;

export const versionOf = (id: string | undefined, mode = PLAIN_MODE): string =>
  !id || /^0+$/.test(id) ? '' : mode === PLAIN_MODE ? id : `${id}:${mode}`;

export function partsOf(version: string): { id: string; mode: string } {
  const [id = '', mode = PLAIN_MODE] = version.split(':');
  return { id, mode };
}

/** The repository, writing new objects to the first of `folders` and also reading the others. */
export function withObjectFolders(repository: Repository, ...folders: [string, ...string[]]): Repository {
  const [own, ...others] = folders;
  const alternates = [join(sharedGitFolder(repository.root), 'objects'), ...others].map((path) => JSON.stringify(path));
  const env = { GIT_OBJECT_DIRECTORY: own, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates.join(delimiter) };
  return { ...repository, env: { ...repository.env, ...env } };
}

export async function versionsIn(
  repository: Repository,
  treeish: string,
  paths: string[],
): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const literal = { ...repository, env: { ...repository.env, GIT_LITERAL_PATHSPECS: '1' } };
  const named = paths.length > MOST_NAMED ? [] : paths;
  const entries = await gitFields(literal, ['ls-tree', '-r', '-z', '--full-tree', treeish, '--', ...named]);
  const found = new Map(entries.map((entry) => [pathIn(entry), entry.split(/[ \t]/, 3)]));
  return new Map(paths.map((path) => [path, versionOf(found.get(path)?.[2], found.get(path)?.[0])]));
}

/** The ids that files of the working folder would have in a commit. `write` also stores their content. */
export async function hashFiles(given: Repository, files: { path: string; mode?: string }[], { write = false } = {}) {
  const ids = new Map<string, string>();
  if (files.length === 0) return ids;
  const repository = await withoutFilters(given);
  const command = ['hash-object', ...(write ? ['-w'] : [])];
  const plain = files.filter(({ mode }) => mode !== LINK_MODE);
  const input = plain.map(({ path }) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`).join('');
  // Git stops at a file that has gone since. Those after it then have no id.
  const hashed = (await git(repository, [...command, '--stdin-paths'], { input, accept: [128] })).split('\n');
  for (const [at, { path }] of plain.entries()) if (hashed[at]) ids.set(path, hashed[at]);
  // Given its path, git would follow a link.
  for (const { path } of files.filter(({ mode }) => mode === LINK_MODE)) {
    const input = readFromDisk(join(repository.root, path), 0)?.bytes;
    if (input) ids.set(path, (await git(repository, [...command, '--stdin'], { input })).trim());
  }
  return ids;
}

/** Writes a tree object: `start`, or nothing, with these versions. It needs an index file of its own. */
export async function writeTree(
  given: Repository,
  index: string,
  files: { path: string; version: string }[],
  start?: string,
) {
  const repository = { ...given, env: { ...given.env, GIT_INDEX_FILE: index } };
  const noId = '0'.repeat(partsOf(files.find(({ version }) => version)?.version ?? start ?? '').id.length || 40);
  const entries = files.flatMap(({ path, version }) => {
    const { id, mode } = partsOf(version);
    return version ? `${mode} ${id}\t${path}\0` : start ? `0 ${noId}\t${path}\0` : [];
  });
  if (start) await git(repository, ['read-tree', start]);
  await git(repository, ['update-index', '-z', '--index-info'], { input: entries.join('') });
  return (await git(repository, ['write-tree', '--missing-ok'])).trim();
}

/** The repository, also reading the objects in those of the folders that are there. */
export function withCopies(repository: Repository, ...folders: string[]): Repository {
  const present = folders.filter((folder) => existsSync(folder)).map((folder) => JSON.stringify(folder));
  if (present.length === 0) return repository;
  return { ...repository, env: { ...repository.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: present.join(delimiter) } };
}

/** The folders of objects that it was given beside its own. */
export function objectFoldersOf({ env }: Repository): string[] {
  const alternates = env?.GIT_ALTERNATE_OBJECT_DIRECTORIES?.match(/"(\\.|[^"\\])*"/g) ?? [];
  return [env?.GIT_OBJECT_DIRECTORY ?? [], ...alternates.map((quoted): string => JSON.parse(quoted))].flat();
}
