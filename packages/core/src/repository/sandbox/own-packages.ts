// A package manager may install a copy of the project's own code instead of a link to it. That copy is the live
// folder's code, whichever tree is run.
import { basename, dirname, join, posix, resolve } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { pathInside, realPath, sharedGitFolder } from '../../git/root.ts';
import { listFolder, readIfThere } from '../../system/files.ts';
import { isWithin } from '../../system/folders.ts';
import type { TreeOnDisk } from './checkout.ts';
import type { Dependency } from './dependencies.ts';

const ranges = z.optional(z.record(z.string(), z.string()));
const manifest = z.object({
  name: z.optional(z.string()),
  dependencies: ranges,
  devDependencies: ranges,
  optionalDependencies: ranges,
});
/** PEP 610: where a Python package was installed from. */
const origin = z.object({ url: z.string(), dir_info: z.object({ editable: z.optional(z.boolean()) }) });

const readManifest = (folder: string) =>
  parseJson(readIfThere(join(folder, 'package.json'))?.replace(/^\uFEFF/, '') ?? '', manifest);

/** Copies in `node_modules`, as of `file:` and of pnpm's injected packages, each with the folder that it was made from. */
export function findNodeCopies(root: string, { folders, kindOf }: TreeOnDisk, dependencies: Dependency[]) {
  const copies = new Map<string, string>();
  const installed = dependencies.filter(({ kind }) => kind === 'node');
  const findWorkspace = (name: string) =>
    folders.find((each) => kindOf(posix.join(each, 'package.json')) && readManifest(join(root, each))?.name === name);

  for (const { path, source } of installed) {
    const owner = join(root, posix.dirname(path));
    const declared = readManifest(owner);
    const all = { ...declared?.optionalDependencies, ...declared?.devDependencies, ...declared?.dependencies };
    for (const [name, range] of Object.entries(all)) {
      if (!/^(file|workspace):/.test(range)) continue;
      const real = realPath(join(source, name));
      const holder = installed.find((each) => pathInside(each.source, real));
      if (!holder || !readManifest(real)) continue;
      const from = range.startsWith('file:') ? pathInside(root, resolve(owner, range.slice(5))) : findWorkspace(name);
      // One that is no folder of the repository, such as a tarball, is the same for every tree.
      if (typeof from === 'string' && readManifest(join(root, from)))
        copies.set(`${holder.path}/${pathInside(holder.source, real)}`, from || '.');
    }
  }
  return copies;
}

const listIn = (folder: string, name: RegExp) =>
  listFolder(folder).flatMap((each) => (name.test(each) ? join(folder, each) : []));

/**
 * The folders to search ahead of what is installed under `prefixes`: those of the repository that were copied by
 * `pip install .`, or that a worktree's borrowed environment has from the main one.
 */
export function findPythonSources(root: string, { kindOf }: TreeOnDisk, prefixes: string[]): string[] {
  const shared = sharedGitFolder(root);
  const mainRoot = basename(shared) === '.git' ? realPath(dirname(shared)) : null;
  const records = prefixes
    .flatMap((prefix) => listIn(join(prefix, 'lib'), /^(python|pypy)/))
    .flatMap((python) => listIn(join(python, 'site-packages'), /\.dist-info$/));
  return records.flatMap((record) => {
    const from = parseJson(readIfThere(join(record, 'direct_url.json')) ?? '', origin);
    if (!from?.url.startsWith('file:///')) return [];
    const source = realPath(unescapeUrl(from.url.slice('file://'.length)));
    if (from.dir_info.editable && isWithin(root, source)) return [];
    const folder = pathInside(root, source) ?? (mainRoot === null ? null : pathInside(mainRoot, source));
    if (folder === null) return [];
    return kindOf(posix.join(folder, 'src')) ? posix.join(folder, 'src') : folder;
  });
}
