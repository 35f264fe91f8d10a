import { join } from 'node:path';
import { gitFields, type Repository } from './git.ts';
import { readFromDisk } from './sides.ts';

const ENCRYPTS = /crypt|sops|vault|secret|^(git-)?age/i;

/** Git runs a clean filter on each working file that it reads, and has no switch for them all: each is named. */
export async function withoutFilters(repository: Repository): Promise<Repository> {
  if (repository.filtersOff) return repository;
  const keys = await gitFields(repository, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], {
    accept: [1],
  });
  const filters = new Set(keys.map((key) => key.slice(0, key.lastIndexOf('.'))));
  const config = [...filters].flatMap((filter) =>
    ['clean', 'smudge', 'process', 'required'].map((key): [string, string] => [`${filter}.${key}`, '']),
  );
  return { ...repository, config, filtersOff: true };
}

/** Which of the paths a filter such as git-crypt keeps encrypted. On disk they are plain text. */
export async function encryptedPaths(repository: Repository, paths: string[]): Promise<Set<string>> {
  // Few repositories have such a filter, so git is asked only when an attributes file names one.
  const namesOne = (folder: string) => {
    const attributes = readFromDisk(join(repository.root, folder, '.gitattributes'), 1e6)?.bytes.toString();
    return attributes?.match(/(?<=filter=)\S+/g)?.some((name) => ENCRYPTS.test(name));
  };
  return foldersAbove(paths).some(namesOne) ? pathsWithAttribute(repository, paths, ['filter'], ENCRYPTS) : new Set();
}

/** Where the attributes of these paths may be set. Each ends in a slash, but for the root, which is empty. */
export function foldersAbove(paths: string[]): string[] {
  const folders = new Set(['']);
  const parentOf = (path: string) => path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
  for (const path of paths) {
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  return [...folders];
}

/** `args` name one attribute. */
export async function pathsWithAttribute(repository: Repository, paths: string[], args: string[], value: RegExp) {
  const input = paths.map((path) => `${path}\0`).join('');
  const fields = await gitFields(repository, ['check-attr', '-z', '--stdin', ...args], { input });
  return new Set(paths.filter((_, index) => value.test(fields[index * 3 + 2] ?? '')));
}
