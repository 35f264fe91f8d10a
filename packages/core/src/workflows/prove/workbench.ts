// Where tests run: the reviewed code as a git tree, and a sandbox. Nothing here touches the user's files.
import { join } from 'node:path';
import { withoutFilters } from '../../git/filters.ts';
import type { Repository } from '../../git/git.ts';
import { objectFoldersOf, versionsIn, withObjectFolders } from '../../git/versions.ts';
import { writeWorkingTree } from '../../material/target/working-tree.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Proof } from '../../model/result.ts';
import type { ReviewerView, Target } from '../../model/target.ts';
import { type EditableCopy, openCopy } from '../../repository/open.ts';
import { openSandbox, type Sandbox } from '../../repository/sandbox/sandbox.ts';
import { makePrivateFolder, withScratch } from '../../system/scratch.ts';

export type Test = Pick<Proof, 'command' | 'files'>;
export type Ending = Awaited<ReturnType<Sandbox['run']>>;

export interface Workbench {
  /** It reads the user's objects, and writes only to `objects`. */
  repository: Repository;
  objects: string;
  /** What was reviewed. */
  tree: string;
  copy(tree: string): EditableCopy;
  run(tree: string, test: Test & { timeoutMs?: number }, signal?: AbortSignal): Promise<Ending>;
}

export const passed = (ending: Ending): boolean => ending.kind === 'exited' && ending.exitCode === 0;

/** A diff that was handed to us is not in any tree, and a plan has nothing to run. */
export const canRun = ({ root, tree, artifact, change, files }: Target): boolean =>
  Boolean(root && tree && artifact === 'code' && (change.comparison || files.every((file) => file.change === 'whole')));

export function withWorkbench<T>(target: Target, context: Context, use: (bench: Workbench) => Promise<T>): Promise<T> {
  return withScratch(context.env, async ({ path }) => {
    const [root, objects] = [target.root ?? '', join(path, 'objects')];
    const original = await withoutFilters({ root, context, config: target.login });
    makePrivateFolder(objects);
    const repository = withObjectFolders(original, objects, ...(target.objectFolders ?? []));
    const objectFolders = objectFoldersOf(repository);
    const tree = await (target.tree?.kind === 'live'
      ? writeWorkingTree(original, objects)
      : copyOf(target, context).writeTree(objects));
    await requireReviewed(repository, tree, target);

    let sandbox: Promise<Sandbox> | undefined;
    const run: Workbench['run'] = async (tree, test, signal = context.signal) => {
      sandbox ??= openSandbox({ ...target, root, objectFolders }, context);
      return (await sandbox).run({ tree, ...test }, signal);
    };
    try {
      const copy = (treeish: string) =>
        copyOf({ ...target, objectFolders, tree: { kind: 'snapshot', treeish } }, context);
      return await use({ repository, objects, tree, run, copy });
    } finally {
      await sandbox?.then(
        (opened) => opened.close(),
        () => {},
      );
    }
  });
}

function copyOf(view: ReviewerView, context: Context): EditableCopy {
  const copy = openCopy(view, context);
  if (!copy) throw new InputError(`${view.root} cannot be copied: it holds your home folder, or git cannot read it.`);
  return copy;
}

async function requireReviewed(repository: Repository, tree: string, { change }: Target): Promise<void> {
  const files = change.comparison?.to === 'working' ? change.files : [];
  const versions = await versionsIn(
    repository,
    tree,
    files.map(({ path }) => path),
  );
  const moved = files.find(({ path, to }) => versions.get(path) !== to);
  if (moved) throw new InputError(`${moved.path} changed before it could be copied. Run this again.`);
}
