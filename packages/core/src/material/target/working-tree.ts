import { lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { encryptedPaths } from '../../git/filters.ts';
import { asFields, git, gitFields, type Repository } from '../../git/git.ts';
import { withCommitIndex, withIndexCopy } from '../../git/tree-objects.ts';
import { untrackedPaths } from '../../git/working.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { isText, SNIFF_BYTES } from '../../system/file-kinds.ts';
import { saveText } from '../../system/files.ts';
import { decodeBytes, readStart } from '../../system/text.ts';
import { isData, LARGE_BYTES } from './data.ts';

/** Far more than a review takes, so a larger file is data, and not worth a copy. */
const LARGEST_KEPT = 20_000_000;
/** A smaller binary costs less as a copy than as a line in each review's list of skipped files. */
const SMALL_BINARY = 100_000;

/** The working folder as a tree object, which the user's repository does not hold. */
export interface Snapshot {
  /** Reads the user's objects and ours, and writes only ours. Its index also tracks what is untracked. */
  repository: Repository;
  tree: string;
  scratch: string;
}

/** Makes `objects` an object folder that also reads the repository's. False when it cannot be written. */
export async function openObjectStore(repository: Repository, objects: string): Promise<boolean> {
  const theirs = (await git(repository, ['rev-parse', '--git-path', 'objects'])).replace(/\n$/, '');
  return saveText(join(objects, 'info', 'alternates'), `${resolve(repository.root, theirs)}\n`);
}

/**
 * Secret, encrypted and huge files are not copied: they stay as the index has them. So do the large binaries and data
 * that no review reads, unless the snapshot is to be worked in.
 */
export async function withSnapshot<T>(
  original: Repository,
  objects: string,
  use: (snapshot: Snapshot) => Promise<T>,
  { withData = false } = {},
) {
  return withIndexCopy(await withCommitIndex(original), async (copy, scratch) => {
    const repository = { ...copy, env: { ...copy.env, GIT_OBJECT_DIRECTORY: objects } };
    const update = (flags: string[], paths: string[]) =>
      git(repository, ['update-index', ...flags, '-z', '--stdin'], { input: asFields(paths) });
    const [dropped, copied] = await Promise.all([changedPaths(repository, 'DU'), pathsToCopy(repository, withData)]);
    // `--remove` refuses a file whose folder has become a link, and no tree can hold a conflict.
    if (dropped.length > 0) await update(['--force-remove'], dropped);
    if (copied.length > 0) await update(['--add', '--remove', '--replace'], copied);
    return use({ repository, scratch, tree: (await git(repository, ['write-tree', '--missing-ok'])).trim() });
  });
}

function changedPaths(repository: Repository, filter: string): Promise<string[]> {
  const flags = ['-z', '--name-only', '--ignore-submodules=dirty', `--diff-filter=${filter}`];
  return gitFields(repository, ['diff-files', ...flags]);
}

async function pathsToCopy(repository: Repository, withData: boolean): Promise<string[]> {
  const paths = [...new Set((await Promise.all([changedPaths(repository, 'd'), untrackedPaths(repository)])).flat())];
  const encrypted = await encryptedPaths(repository, paths);
  const isWanted = (path: string) => !path.endsWith('/') && !isSecretFile(path) && !encrypted.has(path);
  return paths.filter((path) => isWanted(path) && isWorthCopying(repository, path, withData));
}

/** A file that is left out stays in every change, where a review lists it as skipped. */
function isWorthCopying({ root }: Repository, path: string, withData: boolean): boolean {
  try {
    const stats = lstatSync(join(root, path));
    if (!stats.isFile()) return true;
    const start = readStart(join(root, path), SNIFF_BYTES);
    if (withData || stats.size <= SMALL_BINARY || stats.size > LARGEST_KEPT) return stats.size <= LARGEST_KEPT;
    return isText(path, start) && !(stats.size > LARGE_BYTES && isData({ path, change: 'added' }, decodeBytes(start)));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EACCES';
  }
}
