// Authors belong to a step, so that changing agents in mid-branch locks nobody out.

import type { Env } from '@adv-review/adapters/types';
import type { Settings } from '../../config/settings.ts';
import type { Target } from '../../model/target.ts';
import { type Identity, identify } from '../../reviewers/host/authors.ts';
import type { HostDetection } from '../../reviewers/host/detect.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import { editsOf, shareIn } from '../../store/ledger/marks.ts';
import type { Edit, Step } from '../../store/ledger/records.ts';
import { findByPath } from '../../system/collections.ts';
import type { OpenTarget } from './assess.ts';
import { patchesOn } from './patches.ts';
import { type Unreviewed, unconfirmedEdits } from './unreviewed.ts';

export interface StepAuthors {
  identity: Identity;
  authorship: Step['authorship'];
}

interface Asker {
  detection: HostDetection;
  settings: Settings;
  /** `--author` was given for this very run. */
  isNamed: boolean;
  env: Env;
}

const MOST_COMPARED = 50;

const distinct = <T>(items: T[]) => [...new Set(items)];

/** Who wrote what is about to be sent. */
export function authorsOfStep(
  target: Target,
  open: OpenTarget,
  unreviewed: Unreviewed,
  covered: Covered,
  asker: Asker,
): StepAuthors {
  const { ledger, view } = open;
  const signatures = signaturesOn(target, unreviewed);
  const said = identify(asker.detection, { artifact: target.artifact, signatures }, asker.settings, asker.env);

  const patches = unreviewed.files.map(({ path }) => patchesOn(open, covered, path));
  const patchSteps = distinct(patches.flatMap(({ steps }) => steps));
  // A run that failed has left word of who wrote some of it.
  const stepsAt = (path: string, matches: (edge: { from: string; to: string }) => boolean) =>
    ledger
      .edgesOf(path)
      .flatMap((edge) => (!edge.continues && matches(edge) && ledger.stepOf(edge.step)) || [])
      .filter((step) => step.authorship !== 'unknown' && !patchSteps.includes(step));
  const exact = unreviewed.files.map(({ path, from, to }, at) => {
    if (patches[at]?.areAll) return patches[at].steps.at(-1);
    // Going back to a version is not the work of whoever first wrote it.
    const onward = ledger.versionsAfter(path, [from]);
    return stepsAt(path, (edge) => edge.to === to && onward.has(edge.from)).at(-1);
  });
  const begun = unreviewed.files.flatMap(({ path, from }) =>
    stepsAt(path, (edge) => edge.from === from)
      .filter((step) => view.isOnBranch(step) && !isConfirmed(step, path))
      .slice(-1),
  );
  const earlier = distinct([
    ...exact.flatMap((step) => step ?? []),
    ...begun,
    ...patchSteps,
    ...(view.isDocument ? [] : stepsSentAgain(open, unreviewed)),
  ]);

  const withOthers = (main: string[], others: Step[], authorship: Step['authorship']): StepAuthors => {
    const coAuthors = distinct([...said.coAuthors, ...others.flatMap(({ authors }) => authors)]).filter(
      (vendor) => !main.includes(vendor),
    );
    return {
      identity: { ...said, authors: [...main, ...coAuthors], coAuthors, known: authorship !== 'unknown' },
      authorship,
    };
  };
  const presumed = said.authors.filter((vendor) => !said.coAuthors.includes(vendor));
  const wholly = exact.length > 0 && exact.every((step) => step) ? (exact as Step[]) : undefined;
  if (wholly && (!asker.isNamed || wholly.every(({ authorship }) => authorship === 'patch'))) {
    // With two vendors, each may have written a part. The one that wrote last then stays out.
    const latest = wholly.reduce((a, b) => (b.at > a.at ? b : a));
    return withOthers(latest.authors.slice(0, 1), earlier, latest.authorship);
  }
  if (asker.isNamed) {
    const others = earlier.filter(
      (step) => step.authorship === 'patch' || (step.authorship === 'stated' && !exact.includes(step)),
    );
    return withOthers(presumed, others, said.known ? 'stated' : 'unknown');
  }
  if (said.known && presumed.length > 0 && unreviewed.files.length > 0) return withOthers(presumed, earlier, 'stated');
  if (said.known && unreviewed.files.length > 0) return withOthers([], earlier, 'stated');

  const onBranch = ledger.index.authors.findLast(({ branch }) =>
    [view.change.branch, ...view.change.formerNames].includes(branch),
  );
  const before = covered.steps.findLast(({ authorship }) => authorship !== 'unknown')?.authors;
  const inherited = unreviewed.files.length > 0 ? (onBranch?.vendors ?? before) : (before ?? onBranch?.vendors);
  if (inherited)
    return withOthers(
      distinct([...inherited.slice(0, 1), ...(said.known ? [] : presumed)]),
      [...earlier, { authors: inherited } as Step],
      'inherited',
    );
  return withOthers(presumed, earlier, said.known ? 'stated' : 'unknown');
}

/** The earlier steps that have a line among those to be sent, as after a rebase or an author's own review. */
function stepsSentAgain({ ledger, view }: OpenTarget, { sent, files }: Unreviewed): Step[] {
  const recent = files.flatMap(({ path }) => ledger.edgesOf(path).slice(-MOST_COMPARED));
  const ids = distinct(recent.map(({ step }) => step));
  const edits = ids.length > 0 ? editsOf(sent).flatMap(({ edits }) => edits) : [];
  const [added, removed] = [
    new Set(edits.flatMap(({ after }) => after)),
    new Set(edits.flatMap(({ before }) => before)),
  ];
  return ids.flatMap((id) => {
    const step = ledger.stepOf(id);
    if (!step || step.authorship === 'unknown') return [];
    // Elsewhere, one line without its neighbours may be any line that is common.
    const least = view.change.isWholeBranch && view.isOnBranch(step) ? 0 : 1 / 3;
    const isSent = ({ before, after }: Edit) => Math.max(shareIn(after, added), shareIn(before, removed)) > least;
    return ledger.editsOf(id).some(({ edits }) => edits.some(isSent)) ? step : [];
  });
}

const isConfirmed = ({ files }: Step, path: string) => Boolean(findByPath(files, path)?.by.length);

/** Only a commit with something still to confirm has a say in who may confirm it. */
function signaturesOn(target: Target, unreviewed: Unreviewed): Target['signatures'] {
  const commits = new Set(unconfirmedEdits(target, unreviewed).map(({ commit }) => commit));
  return target.signatures.filter(({ commit }) => commit === undefined || commits.has(commit));
}

/** With nothing new to review, `--author` corrects the latest steps. False when that changes nothing. */
export function correctAuthors({ ledger }: OpenTarget, { steps }: Covered, { authors }: Identity): boolean {
  const latest = steps.at(-1);
  const isWrong = (step: Step) =>
    step.authorship !== 'patch' &&
    step.reviewers.some(({ vendor }) => authors.includes(vendor) && !step.authors.includes(vendor));
  if (!latest || !isWrong(latest)) return false;
  const since = steps.findLastIndex((step) => step.authors.join() !== latest.authors.join()) + 1;
  for (const step of steps.slice(since).filter(isWrong)) {
    ledger.saveStep({ ...step, authors, authorship: 'stated', authorsMayConfirm: false });
  }
  return true;
}
