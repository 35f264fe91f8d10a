import { gitFields, type Repository } from './git.ts';

const ENCRYPTS = /crypt|sops|vault|secret|^(git-)?age/i;

/** Git runs a clean filter on each working file that it reads, and has no switch for them all: each is named. */
export async function withoutFilters(repository: Repository): Promise<Repository> {
  const keys = await gitFields(repository, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], {
    accept: [1],
  });
  const filters = new Set(keys.map((key) => key.slice(0, key.lastIndexOf('.'))));
  const config = [...filters].flatMap((filter) =>
    ['clean', 'smudge', 'process', 'required'].map((key): [string, string] => [`${filter}.${key}`, '']),
  );
  return { ...repository, config };
}

/** Which of the paths a filter such as git-crypt keeps encrypted. On disk they are plain text. */
export async function encryptedPaths(unfiltered: Repository, paths: string[]): Promise<Set<string>> {
  if (!unfiltered.config?.some(([key]) => ENCRYPTS.test(key.slice('filter.'.length)))) return new Set();
  return pathsWithAttribute(unfiltered, paths, ['filter'], ENCRYPTS);
}

/** `args` name one attribute. */
export async function pathsWithAttribute(repository: Repository, paths: string[], args: string[], value: RegExp) {
  const input = paths.map((path) => `${path}\0`).join('');
  const fields = await gitFields(repository, ['check-attr', '-z', '--stdin', ...args], { input });
  return new Set(paths.filter((_, index) => value.test(fields[index * 3 + 2] ?? '')));
}
