// What is installed in the user's folder. Nothing else that git does not track reaches a run, so no build output does.
import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { readFromDisk } from '../../git/disk.ts';
import { asFields, gitFields, type Repository } from '../../git/git.ts';
import { holdsHome, pathInside, realPath } from '../../git/root.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { isWithin } from '../../system/folders.ts';
import { remembering } from '../../system/remembering.ts';
import type { TreeOnDisk } from './checkout.ts';

export interface Dependency {
  /** From the top of the repository. */
  path: string;
  /** Where it really is: a worktree often links to another's `node_modules`. */
  source: string;
  kind: 'node' | 'python' | 'other folder' | 'file';
  /** What a run must not have, from the top of the repository. */
  unwanted: string[];
}

/** A project may keep its own code under these names, so they count only where git ignores them. */
const VENDORED =
  /(^|\/)(vendor(\/[^/]+)?|node_modules\/[^/]+|\.yarn\/(cache|unplugged|install-state\.gz)|\.pnp\.[\w.]+)$/;
/** These hold the live folder's code, compiled. */
const CACHES = /^\.(cache|vite|vite-temp|vitest|tmp)$/;

function listEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const isPythonEnvironment = (folder: string): boolean =>
  ['pyvenv.cfg', 'conda-meta'].some((name) => existsSync(join(folder, name)));

/**
 * Gives a tree's dependencies: those that lie in one of its folders, where it has nothing by that name. On its way it
 * finds `linkedSecrets`, the files to which the user has linked a name such as `.env`.
 */
export function openDependencies(repository: Repository) {
  const candidatesIn = remembering((folder) =>
    listEntries(join(repository.root, folder)).flatMap((entry) => {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      return !entry.isFile() || VENDORED.test(path) ? [{ path, entry }] : [];
    }),
  );
  const known = new Map<string, Dependency | undefined>();

  return async ({ folders, kindOf }: TreeOnDisk): Promise<{ dependencies: Dependency[]; linkedSecrets: string[] }> => {
    const entries = folders.flatMap(candidatesIn);
    const linkedSecrets = entries
      .filter(({ path, entry }) => entry.isSymbolicLink() && isSecretFile(path))
      .flatMap(({ path }) => pathInside(repository.root, realPath(join(repository.root, path))) ?? []);
    const candidates = entries.filter(({ path }) => !kindOf(path));
    const unknown = candidates.filter(({ path }) => !known.has(path));
    const ignored = await ignoredPaths(
      repository,
      unknown.map(({ path }) => path).filter((path) => VENDORED.test(path)),
    );
    for (const { path, entry } of unknown) {
      const source = realPath(join(repository.root, path));
      const isTooWide = isWithin(source, repository.root) || holdsHome(source, repository.context.env);
      const kind = isTooWide ? undefined : kindOfDependency(path, source, entry, ignored.has(path));
      const unwanted = kind && kind !== 'file' ? findUnwanted(source, path, kind === 'node') : [];
      known.set(path, kind && { path, source, kind, unwanted });
    }
    return { dependencies: candidates.flatMap(({ path }) => known.get(path) ?? []), linkedSecrets };
  };
}

function kindOfDependency(path: string, source: string, entry: Dirent, isVendored: boolean) {
  if (entry.name === 'node_modules' && basename(source) === 'node_modules' && existsSync(`${source}/`)) return 'node';
  if (isPythonEnvironment(source)) return 'python';
  if (!isVendored || entry.name === '.git' || isSecretFile(path)) return undefined;
  return entry.isDirectory() ? 'other folder' : entry.isFile() ? 'file' : undefined;
}

async function ignoredPaths(repository: Repository, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  // With the index, git refuses a path in a submodule. Without `./`, a name could read as a pathspec's magic.
  const input = asFields(paths.map((path) => `./${path}`));
  const args = ['check-ignore', '-z', '--stdin', '--no-index'];
  return new Set((await gitFields(repository, args, { input, accept: [1, 128] })).map(posix.normalize));
}

function findUnwanted(source: string, path: string, hasCaches: boolean, found: string[] = []): string[] {
  for (const entry of listEntries(source)) {
    const [inner, innerPath] = [`${source}/${entry.name}`, `${path}/${entry.name}`];
    if (entry.name === '.git' || (hasCaches && CACHES.test(entry.name))) found.push(innerPath);
    else if (entry.isDirectory()) findUnwanted(inner, innerPath, false, found);
    else if (isSecretFile(innerPath) && !isCertificates(inner)) found.push(innerPath);
  }
  return found;
}

/** Such as certifi's bundle, without which much of Python cannot be imported. */
function isCertificates(file: string): boolean {
  const blocks = readFromDisk(file, 10e6)
    ?.bytes.toString()
    .match(/-----BEGIN [^-]+/g);
  return Boolean(file.endsWith('.pem') && blocks?.every((block) => block.endsWith(' CERTIFICATE')));
}
