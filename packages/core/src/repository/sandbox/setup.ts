// What turns the shared checkout into one run's files and variables. It is done inside the sandbox, so that no link in
// the tree can lead a write out of it.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { pathInside, realPath } from '../../git/root.ts';
import type { TreeOnDisk } from './checkout.ts';
import { quote } from './launch.ts';
import type { Layout } from './layout.ts';
import { findNodeCopies, findPythonSources } from './own-packages.ts';
import { FIXED_VARIABLES } from './toolchains.ts';

/** Folders in `staged`: the files in which the tree differs from the checkout, and the job's own. */
export const CHANGES = 'changes';
export const FILES = 'files';

const REFRESH_COPY = `refresh() {
  for old in "$1"/*; do [ "\${old##*/}" = node_modules ] || rm -rf "$old"; done
  for new in "$2"/*; do [ "\${new##*/}" = node_modules ] || [ ! -e "$new" ] || cp -RP "$new" "$1"; done
}`;

export function writeSetup({ root, staged, dependencies }: Layout, tree: TreeOnDisk): string[] {
  const unwanted = dependencies.flatMap((each) => each.unwanted).map((path) => Buffer.from(path).toString('latin1'));
  const removed = [...tree.removed, ...unwanted];
  const list = join(staged, 'removed');
  writeFileSync(list, removed.map((path) => `./${path}\0`).join(''), 'latin1');
  const layers = [CHANGES, FILES].map((name) => join(staged, name)).filter(existsSync);
  return [
    ...(removed.length > 0 ? [`xargs -0 rm -rf <${quote(list)}`] : []),
    ...layers.map((layer) => `cp -RPf ${quote(`${layer}/.`)} .`),
    REFRESH_COPY,
    ...[...findNodeCopies(root, tree, dependencies)].map(
      ([copy, from]) => `refresh ${quote(`./${copy}`)} ${quote(`./${from}`)}`,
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
  const sources = findPythonSources(root, tree, [
    ...environments.map(({ source }) => source),
    ...(active ? [active] : []),
  ]);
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
