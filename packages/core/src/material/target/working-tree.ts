import { accessSync, constants, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { encryptedPaths } from '../../git/filters.ts';
import { asFields, git, gitFields, type Repository } from '../../git/git.ts';
import { withCommitIndex, withIndexCopy } from '../../git/tree-objects.ts';
import { withObjectFolders } from '../../git/versions.ts';
import { untrackedPaths } from '../../git/working.ts';
import { isSecretFile } from '../../secrets/files.ts';

/** Far more than a review takes, so a larger file is data, and not worth a copy. */
const LARGEST_KEPT = 20_000_000;

/**
 * Writes the working folder as a tree object, into the folder `objects`. Secret, encrypted and huge files are not
 * copied: they stay as the index has them.
 */
export async function writeWorkingTree(original: Repository, objects: string): Promise<string> {
  return withIndexCopy(await withCommitIndex(original), async (copy) => {
    const repository = withObjectFolders(copy, objects);
    const update = (flags: string[], paths: string[]) =>
      git(repository, ['update-index', ...flags, '-z', '--stdin'], { input: asFields(paths) });
    const [dropped, copied] = await Promise.all([changedPaths(repository, 'DU'), pathsToCopy(repository)]);
    // `--remove` refuses a file whose folder has become a link, and no tree can hold a conflict.
    if (dropped.length > 0) await update(['--force-remove'], dropped);
    if (copied.length > 0) await update(['--add', '--remove', '--replace'], copied);
    return (await git(repository, ['write-tree', '--missing-ok'])).trim();
  });
}

function changedPaths(repository: Repository, filter: string): Promise<string[]> {
  const flags = ['-z', '--name-only', '--ignore-submodules=dirty', `--diff-filter=${filter}`];
  return gitFields(repository, ['diff-files', ...flags]);
}

async function pathsToCopy(repository: Repository): Promise<string[]> {
  const paths = [...new Set((await Promise.all([changedPaths(repository, 'd'), untrackedPaths(repository)])).flat())];
  const encrypted = await encryptedPaths(repository, paths);
  const isWanted = (path: string) => !path.endsWith('/') && !isSecretFile(path) && !encrypted.has(path);
  return paths.filter((path) => isWanted(path) && isWorthCopying(repository, path));
}

function isWorthCopying({ root }: Repository, path: string): boolean {
  try {
    const stats = lstatSync(join(root, path));
    if (stats.isFile()) accessSync(join(root, path), constants.R_OK);
    return stats.size <= LARGEST_KEPT;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EACCES';
  }
}
