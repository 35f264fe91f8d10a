// What turns the shared checkout into one run's files and variables. It is done inside the sandbox, so that no link in
// the tree can lead a write out of it.
import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { pathInside, realPath } from '../../git/root.ts';
import { shellWord } from '../../system/template.ts';
import type { TreeOnDisk } from './checkout.ts';
import type { Layout } from './layout.ts';
import { findNodeCopies, findPythonSources } from './own-packages.ts';
import { FIXED_VARIABLES } from './toolchains.ts';

/** Folders in `staged`: the files in which the tree differs from the checkout, and the job's own. */
export const CHANGES = 'changes';
export const FILES = 'files';

/** Makes `$1` a copy of `$2`, but for its own dependencies. It may lie inside `$2`, which a tree may lack. */
const REFRESH_COPY = `refresh() {
  find "$1" -mindepth 1 -maxdepth 1 ! -name node_modules -exec rm -rf {} +
  [ ! -d "$2" ] || tar -cf - --exclude=node_modules -C "$2" . | tar -xof - -C "$1"
}`;

export function writeSetup({ root, staged, dependencies }: Layout, tree: TreeOnDisk, closedFiles: string[]): string[] {
  const remove = (name: string, paths: Buffer[]) => {
    if (paths.length === 0) return [];
    writeFileSync(join(staged, name), Buffer.concat(paths));
    return [`xargs -0 rm -rf <${shellWord(join(staged, name))}`];
  };
  const add = (name: string) =>
    existsSync(join(staged, name)) ? [`cp -RPf ${shellWord(`${staged}/${name}/.`)} .`] : [];
  const closed = closedFiles.filter((path) => tree.kindOf(path) === 'file');
  const unwanted = [...closed, ...dependencies.flatMap((each) => each.unwanted)];
  return [
    ...remove(
      'removed',
      tree.removed.map((bytes) => Buffer.from(`./${bytes}\0`, 'latin1')),
    ),
    ...add(CHANGES),
    ...remove(
      'unwanted',
      unwanted.map((path) => Buffer.from(`./${path}\0`)),
    ),
    ...add(FILES),
    REFRESH_COPY,
    ...[...findNodeCopies(root, tree, dependencies)].map(
      ([copy, from]) => `refresh ${shellWord(`./${copy}`)} ${shellWord(`./${from}`)}`,
    ),
  ];
}

export function listVariables({ root, dependencies, visible }: Layout, tree: TreeOnDisk, top: string): Env {
  const inCopy = (path: string) => {
    const inside = pathInside(root, path) ?? pathInside(root, realPath(path));
    return inside === null ? path : join(top, inside);
  };
  const environments = dependencies.filter(({ kind }) => kind === 'python');
  const active = visible.variables.VIRTUAL_ENV;
  // As if the user had activated it, unless they have activated another.
  const usual = active ? undefined : environments.find(({ path }) => !path.includes('/'));
  const searchPath = [
    join(top, 'node_modules', '.bin'),
    ...(usual ? [join(top, usual.path, 'bin')] : []),
    ...visible.searchPath.map(inCopy),
    '/usr/bin',
    '/bin',
  ];
  const prefixes = [...environments.map(({ source }) => source), ...visible.searchPath.map(dirname)];
  const sources = findPythonSources(root, tree, [...new Set([...prefixes, ...(active ? [active] : [])])]);
  return {
    ...FIXED_VARIABLES,
    ...Object.fromEntries(
      Object.entries(visible.variables).map(([name, value = '']) => [
        name,
        value.startsWith('/') ? inCopy(value) : value,
      ]),
    ),
    PATH: [...new Set(searchPath)].join(':'),
    ...(usual && { VIRTUAL_ENV: join(top, usual.path) }),
    ...(sources.length > 0 && { PYTHONPATH: [...new Set(sources)].map((path) => join(top, path)).join(':') }),
  };
}
