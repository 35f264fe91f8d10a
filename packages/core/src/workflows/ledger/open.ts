import { versionsIn, withCopies } from '../../git/versions.ts';
import type { Context } from '../../model/context.ts';
import type { ReviewerView, Target } from '../../model/target.ts';
import type { RepositoryFiles } from '../../model/tools.ts';
import { openRepository } from '../../repository/open.ts';
import { Ledger, type LedgerOwner } from '../../store/ledger/ledger.ts';
import { migrateThreads, oldThreadsOf } from '../../store/ledger/migrate.ts';
import { type Seen, TargetView, type TreeReader } from '../../store/ledger/view.ts';
import { digest } from '../../system/digest.ts';
import { remembering } from '../../system/remembering.ts';
import type { OpenTarget } from './assess.ts';

type Reviewed = Pick<Target, 'files' | 'thread' | 'change'> & ReviewerView;

/** A file has a ledger of its own, so that a plan never blocks code. So has each piped text. */
export function ledgerOwnerOf({ root, thread, change }: Reviewed): LedgerOwner {
  return change.comparison && root ? { root } : { document: thread ?? digest(root, change.files) };
}

export async function openTarget(target: Reviewed, context: Context): Promise<OpenTarget> {
  const { root, change } = target;
  const ledger = Ledger.of(ledgerOwnerOf(target), context.env);
  await migrateThreads(context.env, ledger, [
    target,
    ...(root && change.comparison ? oldThreadsOf(root, change.branch) : []),
  ]);
  const tree = treeOf(target, context);
  const unread = new Set(change.unread);
  const reader: TreeReader = {
    // A document is all in its material.
    read: async (path) => (change.comparison ? tree?.read(path) : undefined),
    async versionsOf(paths) {
      const unchanged = paths.filter((path) => !unread.has(path));
      const repository = root && withCopies({ root, context }, ledger.copies);
      const found =
        repository && change.comparison && (await versionsIn(repository, change.comparison.base, unchanged));
      return new Map(paths.map((path) => [path, found ? found.get(path) : '']));
    },
  };
  return { target, ledger, view: new TargetView(target, reader), tree, env: context.env };
}

/** The target as it was when a run began, whatever has happened to the files since. */
export function reopenTarget(target: Reviewed, seen: Seen, context: Context): OpenTarget {
  const { env } = context;
  return {
    target,
    ledger: Ledger.of(ledgerOwnerOf(target), env),
    view: new TargetView(target, seen),
    tree: treeOf(target, context),
    env,
  };
}

function treeOf(target: Reviewed, context: Context): RepositoryFiles | null {
  const repository = openRepository(target, context);
  return repository && { ...repository, read: remembering(repository.read) };
}
