// A patch is a step by its writer. Nobody has confirmed it, so it only says who may.

import type { Vendor } from '@adv-review/adapters/types';
import { partsOf } from '../../git/versions.ts';
import type { FileVersions } from '../../model/change.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import type { Ledger } from '../../store/ledger/ledger.ts';
import type { Step } from '../../store/ledger/records.ts';
import { findByPath } from '../../system/collections.ts';
import { digest } from '../../system/digest.ts';
import type { OpenTarget } from './assess.ts';

interface WrittenPatch {
  run: string;
  branch: string;
  /** The last first. */
  writers: Vendor[];
  files: Pick<FileVersions, 'path' | 'from' | 'to'>[];
}

export async function recordPatch(ledger: Ledger, { run, branch, writers, files }: WrittenPatch): Promise<void> {
  if (files.length === 0) return;
  const step: Step = {
    id: `${run}.${digest(branch, files)}`,
    run,
    at: Date.now(),
    branch,
    authors: [...new Set(writers)],
    authorship: 'patch',
    authorsMayConfirm: false,
    reviewers: [],
    instructions: { stance: '', artifact: 'code' },
    files: files.map((file) => ({ ...file, by: [], rules: '' })),
  };
  return ledger.update(async () => ledger.add(step, [], []));
}

/** Stands for a branch in the steps that `fix` makes on its copy. No branch's name holds a space. */
export const copyBranch = (run: string): string => `fix ${run}`;
export const isCopyBranch = (branch: string): boolean => branch.startsWith(copyBranch(''));

/** Once its patch is applied, what a run of `fix` confirmed and found belongs to the user's branch. */
export function adoptCopy(ledger: Ledger, run: string, { branch, paths }: { branch: string; paths: string[] }) {
  return ledger.update(async () => {
    for (const id of new Set(paths.flatMap((path) => ledger.edgesOf(path).map(({ step }) => step)))) {
      const step = id.startsWith(run) ? ledger.stepOf(id) : undefined;
      if (step?.branch === copyBranch(run)) ledger.saveStep({ ...step, branch });
    }
  });
}

interface PendingPatches {
  /** Those that may have a line among what is unconfirmed in the file, oldest first. */
  steps: Step[];
  /** Nobody else has one there. */
  areAll: boolean;
}

export function patchesOn({ ledger, view }: OpenTarget, { uncovered, chains }: Covered, path: string): PendingPatches {
  const file = findByPath(uncovered, path);
  if (!file) return { steps: [], areAll: false };
  const since = chains.get(path)?.at(-1)?.at ?? 0;
  // Whether git heeds a file's executable bit depends on its settings.
  const idOf = (version: string) => partsOf(version).id;
  const reached = new Set([idOf(file.confirmed)]);
  const steps = ledger.edgesOf(path).flatMap(({ step: id, from, to, unconfirmed }) => {
    const step = unconfirmed ? ledger.stepOf(id) : undefined;
    if (step?.authorship !== 'patch') return [];
    if (reached.has(idOf(from))) reached.add(idOf(to));
    return idOf(to) === idOf(file.to) || (view.isOnBranch(step) && step.at > since) ? step : [];
  });
  return { steps, areAll: steps.length > 0 && reached.has(idOf(file.to)) };
}
