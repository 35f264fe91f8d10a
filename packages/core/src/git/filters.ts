import { join } from 'node:path';
import { withScratch } from '../system/scratch.ts';
import { readFromDisk } from './disk.ts';
import { asFields, git, gitFields, type Repository } from './git.ts';
import { realPath, sharedGitFolder } from './root.ts';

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

/**
 * Which of the paths a filter such as git-crypt keeps encrypted. On disk they are plain text. With `findBase`, a
 * filter that git's config does not define counts only where that commit names it too: a change could make one up.
 */
export async function encryptedPaths(repository: Repository, paths: string[], findBase?: () => Promise<string | null>) {
  if (paths.length === 0 || !mayEncrypt(repository, paths)) return new Set<string>();
  const encrypted = (filters: Map<string, string>) =>
    [...filters].filter(([path, filter]) => ENCRYPTS.test(filter) && !/(^|\/)\.gitattributes$/.test(path));
  const named = encrypted(await readAttribute(repository, paths, 'filter'));
  const found = new Set(named.map(([path]) => path));
  if (!findBase || found.size === 0) return found;

  const defined = new Set((await withoutFilters(repository)).config?.map(([key]) => key));
  const doubted = named.flatMap(([path, filter]) => (defined.has(`filter.${filter}.clean`) ? [] : path));
  const base = doubted.length > 0 && (await findBase());
  if (!base) return found;
  for (const path of doubted) found.delete(path);
  for (const [path] of encrypted(await readAttributeAt(repository, base, doubted, 'filter'))) found.add(path);
  return found;
}

/** Few repositories have such a filter, so git is asked only when something names one. */
function mayEncrypt({ root, config }: Repository, paths: string[]): boolean {
  const namesOne = (file: string) => {
    const attributes = readFromDisk(file, 1e6)?.bytes.toString();
    return attributes?.match(/(?<=filter=)\S+/g)?.some((name) => ENCRYPTS.test(name));
  };
  return Boolean(
    config?.some(([key]) => ENCRYPTS.test(key.replace('filter.', ''))) ||
      namesOne(realPath(join(sharedGitFolder(root), 'info', 'attributes'))) ||
      foldersAbove(paths).some((folder) => namesOne(join(root, folder, '.gitattributes'))),
  );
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

export async function readAttribute(repository: Repository, paths: string[], ...args: string[]) {
  const input = asFields(paths);
  const fields = await gitFields(repository, ['check-attr', '-z', '--stdin', ...args], { input });
  return new Map(paths.map((path, index) => [path, fields[index * 3 + 2] ?? '']));
}

/** An attribute's value by path, as a commit has it. Before 2.40, git reads those only from an index. */
export function readAttributeAt(repository: Repository, base: string, paths: string[], name: string) {
  return withScratch(repository.context.env, async ({ path }) => {
    const config: Repository['config'] = [...(repository.config ?? []), ['core.attributesFile', '/dev/null']];
    const atBase = { ...repository, config, env: { ...repository.env, GIT_INDEX_FILE: join(path, 'index') } };
    await git(atBase, ['read-tree', '--no-recurse-submodules', base]);
    return readAttribute(atBase, paths, '--cached', name);
  });
}
