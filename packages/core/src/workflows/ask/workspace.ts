import { isUtf8 } from 'node:buffer';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { asFields, git, gitFields, gitStream, type Repository } from '../../git/git.ts';
import { untrackedPaths } from '../../git/working.ts';
import { PATCH_FLAGS } from '../../material/target/patch.ts';
import { openObjectStore, withSnapshot } from '../../material/target/working-tree.ts';
import { InputError } from '../../model/context.ts';
import type { ReviewerView } from '../../model/target.ts';

// These outrank any `.gitattributes`, so that the patch holds the bytes that were written.
const AS_WRITTEN = '* -text -eol -filter -ident -working-tree-encoding';

export interface Workspace {
  /** Undoes every edit. */
  reset(): Promise<void>;
  /** `leftOut` names what is new, yet in no patch: ignored files and nested repositories. */
  changes(): Promise<{ patch: string; leftOut: string[] }>;
}

async function initLike(original: Repository, root: string, gitFolder: string): Promise<Repository> {
  const env = { GIT_DIR: gitFolder, GIT_WORK_TREE: root, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const made: Repository = { root, context: original.context, env: { ...env, GIT_LITERAL_PATHSPECS: '1' } };
  // A binary patch names its files by their hashes.
  const hash = (await git(original, ['rev-parse', '--show-object-format'])).trim();
  await git(made, ['init', '--quiet', '--template=', `--object-format=${hash}`]);
  return made;
}

/** The working folder as it is now, so that the patch fits it, kept in a new repository at `scratch`. */
export async function currentState(
  original: Repository,
  scratch: string,
): Promise<Pick<ReviewerView, 'root' | 'tree'>> {
  await initLike(original, scratch, join(scratch, '.git'));
  const objects = join(scratch, '.git', 'objects');
  if (!(await openObjectStore(original, objects))) throw new InputError(`${scratch} cannot be written. Make room.`);
  const treeish = await withSnapshot(original, objects, async ({ tree }) => tree, { withData: true });
  return { root: scratch, tree: { kind: 'snapshot', treeish } };
}

/** Follows the edits to a copy of `original`, from a git folder that the model cannot reach and no config shapes. */
export async function watchFolder(root: string, gitFolder: string, original: Repository): Promise<Workspace> {
  const copy = await initLike(original, root, gitFolder);
  mkdirSync(join(gitFolder, 'info'));
  const showAs = (kind: 'content says' | 'binary') =>
    writeFileSync(join(gitFolder, 'info', 'attributes'), `${AS_WRITTEN} ${kind === 'binary' ? '-diff' : '!diff'}\n`);
  showAs('content says');
  await git(copy, ['add', '--all', '--force']);
  const base = (await git(copy, ['write-tree'])).trim();

  // Codex's sandbox cannot close off a `.git` that is missing from a folder that it may write to.
  mkdirSync(join(root, '.git'));

  const diff = ['diff-index', '--cached', ...PATCH_FLAGS, '--no-renames', '--binary', base, '--'];
  /** The patch travels as text, so a file in another encoding goes as a binary one. */
  async function patchOf(path: string) {
    const bytes = await buffer(gitStream(copy, [...diff, path]));
    if (isUtf8(bytes)) return bytes.toString();
    showAs('binary');
    return git(copy, [...diff, path]).finally(() => showAs('content says'));
  }

  return {
    async reset() {
      await git(copy, ['clean', '-ffdxq']);
      await git(copy, ['checkout-index', '--all', '--force']);
    },
    async changes() {
      const [known, added] = await Promise.all([gitFields(copy, ['ls-files', '-z']), untrackedPaths(copy)]);
      // `git add` would run git inside any repository that the model has made.
      const input = asFields([...known, ...added.filter((path) => !path.endsWith('/'))]);
      await git(copy, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
      const leftOut = await gitFields(copy, ['ls-files', '-z', '--others', '--directory', '--no-empty-directory']);
      const whole = await buffer(gitStream(copy, diff));
      if (isUtf8(whole)) return { patch: whole.toString(), leftOut };
      const paths = await gitFields(copy, ['diff-index', '--cached', '--name-only', '-z', base]);
      let patch = '';
      // A path also selects what lies below it, where a file and a folder have traded places.
      for (const path of paths) if (!paths.some((other) => path.startsWith(`${other}/`))) patch += await patchOf(path);
      return { patch, leftOut };
    },
  };
}
