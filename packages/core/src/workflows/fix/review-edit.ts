// The copy is reviewed like any other work: its edit is a patch by the fixer, and only that is sent.
import { join } from 'node:path';
import type { Vendor } from '@adv-review/adapters/types';
import { gitFields } from '../../git/git.ts';
import { versionsIn } from '../../git/versions.ts';
import { targetFromComparison } from '../../material/target/change.ts';
import { keepObjects } from '../../material/target/delta.ts';
import type { Comparison, Target } from '../../model/target.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import type { RunContext } from '../common/workflow.ts';
import { copyBranch, recordPatch } from '../ledger/patches.ts';
import type { Trial } from '../prove/provers.ts';
import type { Workbench } from '../prove/workbench.ts';
import { asLater } from '../review/later.ts';
import { planReview } from '../review/plan.ts';
import { editReviewers, type FixJob } from './fixer.ts';

export const changedPaths = ({ repository }: Workbench, from: string, to: string): Promise<string[]> =>
  gitFields(repository, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to]);

export async function planEditReview(
  fix: FixJob,
  last: Trial,
  edit: { tree: string; fixer: Vendor },
  context: RunContext,
): Promise<Trial> {
  const { bench } = last;
  const { repository } = bench;
  const { focus, panel } = fix.options;
  const paths = await changedPaths(bench, last.tree, edit.tree);
  const [before, after] = await Promise.all([last.tree, edit.tree].map((tree) => versionsIn(repository, tree, paths)));
  const files = paths.map((path) => ({ path, from: before?.get(path) ?? '', to: after?.get(path) ?? '' }));
  const ledger = Ledger.of({ root: repository.root }, context.env);
  await recordPatch(ledger, { run: context.runId, branch: copyBranch(context.runId), writers: [edit.fixer], files });

  const target = await targetOfCopy(fix, bench, edit.tree, context);
  keepObjects(target, files, { from: bench.objects, to: ledger.copies });
  const { job } = await planReview({ target, focus, panel }, fix.review.settings, context);
  return { job: asLater(job, editReviewers(edit.fixer, fix.review)), bench, tree: edit.tree };
}

/** It is on a branch of its own, so that nothing found in it holds up the user's files. */
async function targetOfCopy(
  { review, options }: FixJob,
  bench: Workbench,
  tree: string,
  { runId }: RunContext,
): Promise<Target> {
  const { change, label, description, artifact } = review.plan.target;
  const { base = '', rulesFrom, commits } = change.comparison ?? {};
  const { isWholeBranch, head } = change;
  const comparison: Comparison = {
    ...{ base, to: { treeish: tree }, rulesFrom, commits, head, isWholeBranch },
    ...{ label, description, thread: copyBranch(runId) },
  };
  // A fix may need a file that `--path` leaves out, and must not go unread there.
  const edited = await changedPaths(bench, bench.tree, tree);
  const path = options.path?.length
    ? [...options.path, ...edited.map((each) => join(bench.repository.root, each))]
    : undefined;
  const target = await targetFromComparison(bench.repository, comparison, { path, artifact, against: options.against });
  return {
    ...target,
    change: { ...target.change, formerNames: [change.branch, ...change.formerNames], carriedFrom: change.carriedFrom },
  };
}
