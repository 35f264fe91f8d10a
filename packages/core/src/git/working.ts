import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../system/digest.ts';
import { readIfThere } from '../system/files.ts';
import { SUBMODULE_MODE, statsOf } from './disk.ts';
import { withoutFilters } from './filters.ts';
import { git, gitFields, pathIn, type Repository, unlessGitFails } from './git.ts';
import { repositoryRoot } from './root.ts';

interface WorkingState {
  state: string;
  isDirty: boolean;
}

/** A nested repository is listed as its folder, with a slash at the end. A `.gitignore` cannot hide itself. */
export async function untrackedPaths(repository: Repository): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=!.gitignore'];
  const paths = await gitFields(repository, args);
  return paths.filter((path) => !path.endsWith('/.gitignore') || !hidesToolFolder(repository, path));
}

/** Caches and virtual environments come with a `.gitignore` that holds `*`. */
function hidesToolFolder({ root }: Repository, path: string): boolean {
  const folder = dirname(path);
  const isTools =
    /(^|\/)\./.test(folder) || ['CACHEDIR.TAG', 'pyvenv.cfg'].some((name) => existsSync(join(root, folder, name)));
  return isTools && /^(\/?\*+|\/?\.gitignore)\s*$/m.test(readIfThere(join(root, path)) ?? '');
}

/** Stands in for the content of a file that we do not read. */
export function stamp(repository: Repository, path: string): string {
  const stats = statsOf(repository, path);
  return [path, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
}

/** Changes with HEAD and with any uncommitted work. */
export async function workingState(repository: Repository): Promise<WorkingState> {
  const status = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
  const args = [...status, '--untracked-files=all', '--ignore-submodules=dirty'];
  const entries = await gitFields(await withoutFilters(repository), args);
  // The path follows 8 fields in a changed entry, 10 in a conflict and 1 in an untracked one.
  const paths = entries.flatMap((entry) => /^(?:1 (?:\S+ ){7}|u (?:\S+ ){9}|\? )(.+)$/s.exec(entry)?.[1] ?? []);
  const folders = paths.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  const nested = await nestedStates(repository, folders);
  return {
    state: digest([entries[0], paths.map((path) => stamp(repository, path)), nested]),
    isDirty: paths.length > 0 || nested.some(({ isDirty }) => isDirty),
  };
}

/** The same for each submodule that is checked out, and for the untracked repositories at `folders`. */
export async function nestedStates(repository: Repository, folders: string[]) {
  const hasSubmodules = existsSync(join(repository.root, '.gitmodules'));
  const submodules = (hasSubmodules ? await gitFields(repository, ['ls-files', '-z', '--stage']) : [])
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map(pathIn);
  const states: (WorkingState & { path: string })[] = [];
  for (const path of new Set([...submodules, ...folders])) {
    const root = join(repository.root, path);
    if (repositoryRoot(root) !== root) continue;
    // A broken repository inside this one must not stop its review.
    const state = await unlessGitFails(workingState({ root, context: repository.context }));
    if (state) states.push({ ...state, path });
  }
  return states;
}

/** Whether `git apply` would take a patch. It runs the repository's filters, unless they are off. */
export async function applies(patch: string, repository: Repository, ...flags: string[]): Promise<boolean> {
  const check = git(repository, ['apply', '--check', '--whitespace=nowarn', ...flags], { input: patch });
  return (await unlessGitFails(check)) !== null;
}
