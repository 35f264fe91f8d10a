// Edits and patches as git has them. Whatever git must write for that goes to a temporary folder.
import { isUtf8 } from 'node:buffer';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { withoutFilters } from '../git/filters.ts';
import { git, gitStream, type Repository } from '../git/git.ts';
import { objectFoldersOf, versionOf, withObjectFolders, writeTree } from '../git/versions.ts';
import { applies } from '../git/working.ts';
import type { ReviewedTree } from '../model/target.ts';
import { withScratch } from '../system/scratch.ts';
import { treeishOf } from './listing.ts';
import type { Edit } from './overlay.ts';

/** It holds the bytes that were written: the repository that makes it has none of the user's settings or attributes. */
export async function patchOf(original: Repository, edits: Edit[]): Promise<string> {
  if (edits.length === 0) return '';
  // A binary patch names its files by their hashes.
  const hash = (await git(original, ['rev-parse', '--show-object-format'])).trim();
  return withScratch(original.context.env, async ({ path: root }) => {
    const env = { GIT_DIR: join(root, '.git'), GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
    const made: Repository = { root, context: original.context, env: { ...env, GIT_LITERAL_PATHSPECS: '1' } };
    await git(made, ['init', '--quiet', '--template=', `--object-format=${hash}`]);
    const treeOf = async (side: 'before' | 'after') =>
      writeTree(made, join(root, side), await store(made, edits, side, () => '--no-filters'));
    const trees = [await treeOf('before'), await treeOf('after')];

    mkdirSync(join(env.GIT_DIR, 'info'));
    const diff = (attribute: string, paths: string[]) => {
      writeFileSync(join(env.GIT_DIR, 'info', 'attributes'), `* ${attribute}\n`);
      return buffer(
        gitStream(made, ['diff-tree', '-r', '--patch', '--binary', '--full-index', ...trees, '--', ...paths]),
      );
    };
    const whole = await diff('!diff', []);
    if (isUtf8(whole)) return whole.toString();
    let patch = '';
    // A path also selects what lies below it, where a folder has taken the place of a file.
    for (const { path } of edits.filter(({ path }) => !edits.some((other) => path.startsWith(`${other.path}/`)))) {
      const text = await diff('!diff', [path]);
      // The patch travels as text, so lines in another encoding go as a binary file.
      patch += isUtf8(text) ? text : await diff('-diff', [path]);
    }
    return patch;
  });
}

export async function writeEditedTree(
  original: Repository,
  tree: ReviewedTree,
  edits: Edit[],
  { objects, start = tree.kind === 'live' ? undefined : treeishOf(tree) }: { objects: string; start?: string },
): Promise<string> {
  if (!start) throw new Error('The working folder is no tree object: name one to start from.');
  mkdirSync(objects, { recursive: true, mode: 0o700 });
  const repository = withObjectFolders(await withoutFilters(original), objects, ...objectFoldersOf(original));
  // A file of the working folder gets the line ends that `git add` would give it.
  const edited = await store(repository, edits, 'after', (path) =>
    tree.kind === 'live' ? `--path=${path}` : '--no-filters',
  );
  const files = [...(tree.kind === 'staged' ? tree.changes : []), ...edited];
  return withScratch(original.context.env, ({ path }) => writeTree(repository, join(path, 'index'), files, start));
}

async function store(
  repository: Repository,
  edits: Edit[],
  side: 'before' | 'after',
  flagFor: (path: string) => string,
) {
  const files: { path: string; version: string }[] = [];
  for (const { path, mode, [side]: input } of edits) {
    const id = input ? await git(repository, ['hash-object', '-w', flagFor(path), '--stdin'], { input }) : '';
    files.push({ path, version: versionOf(id.trim(), mode) });
  }
  return files;
}

/** Whether a patch fits the reviewed state. */
export async function appliesTo(repository: Repository, tree: ReviewedTree, patch: string): Promise<boolean> {
  if (tree.kind === 'live') return applies(patch, await withoutFilters(repository));
  return withScratch(repository.context.env, async ({ path }) => {
    const objects = join(path, 'objects');
    const treeish = await writeEditedTree(repository, tree, [], { objects });
    const stored = withObjectFolders(await withoutFilters(repository), objects, ...objectFoldersOf(repository));
    const indexed = { ...stored, env: { ...stored.env, GIT_INDEX_FILE: join(path, 'index') } };
    await git(indexed, ['read-tree', '--no-recurse-submodules', treeish]);
    return applies(patch, indexed, '--cached');
  });
}
