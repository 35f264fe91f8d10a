// A fix is what changed between a finding and the word that it is fixed. It holds only where that change is.
import { UNKNOWN_VERSION } from '../../model/change.ts';
import type { Ledger } from './ledger.ts';
import { shareIn } from './marks.ts';
import type { FileEdits, Fix, MarkGroup, Step, TrackedFinding } from './records.ts';
import type { TargetView } from './view.ts';

const MOST_GROUPS = 100;
const MOST_MARKS = 30;
/** One common line that turns up again is no revert. With a neighbour, it is. */
const SHARE_BACK = 1 / 2;

export async function fixHolds(
  { lost, gained, faulty }: Pick<Fix, 'lost' | 'gained' | 'faulty'>,
  view: TargetView,
): Promise<boolean> {
  const versions = await view.versionsOf(faulty.map(({ path }) => path));
  if (faulty.some(({ path, version }) => versions.get(path) === version)) return false;
  for (const { path, marks } of lost) if (shareIn(marks, await view.marksIn(path)) >= SHARE_BACK) return false;
  for (const { path, marks } of gained) if (shareIn(marks, await view.marksIn(path)) === 0) return false;
  return true;
}

/** Whether a step rewrites what a fix put in, and brings back nothing that it took out. That is a later edit of it. */
export async function isRewrittenBy(
  { lost, gained, faulty }: Fix,
  edits: FileEdits[],
  view: TargetView,
): Promise<boolean> {
  if (!(await fixHolds({ lost: [], gained: [], faulty }, view))) return false;
  for (const { path, marks } of lost) if (shareIn(marks, await view.marksIn(path)) > 0) return false;
  for (const { path, marks } of gained) {
    const isReplaced = edits.some(
      (file) => file.path === view.pathNow(path) && file.edits.some(({ after }) => after.length > 1),
    );
    if (!isReplaced && shareIn(marks, await view.marksIn(path)) === 0) return false;
  }
  return true;
}

/** Whether the target itself takes a fix out again. That counts even where the finding's step is in the base. */
export function isUndoneBy({ lost, gained }: Fix, view: TargetView): boolean {
  const changedIn = (path: string) => view.changed.get(view.pathNow(path));
  return (
    lost.some(({ path, marks }) => shareIn(marks, changedIn(path)?.after) > SHARE_BACK) &&
    (gained.length === 0 || gained.some(({ path, marks }) => shareIn(marks, changedIn(path)?.before) > SHARE_BACK))
  );
}

/** What has changed since `origin`, given the edits of the `later` steps. Undefined when nothing has. */
export async function describeFix(
  ledger: Ledger,
  tracked: TrackedFinding,
  origin: Step,
  later: FileEdits[],
  view: TargetView,
): Promise<Pick<Fix, 'lost' | 'gained' | 'faulty'> | undefined> {
  const { edits: raised } = ledger.originOf(origin.id);
  const own = new Set(raised.flatMap(({ edits }) => edits.flatMap(({ after }) => after)));
  const groupsOf = (files: FileEdits[], side: 'before' | 'after'): MarkGroup[] =>
    files.flatMap(({ path, edits }) => edits.map((edit) => ({ path, marks: edit[side] })));
  const { file } = tracked.finding;

  async function keep(groups: MarkGroup[], wanted: (mark: number, isThere: boolean) => boolean) {
    const kept: MarkGroup[] = [];
    for (const { path, marks } of groups.toSorted((a, b) => Number(b.path === file) - Number(a.path === file))) {
      const present = await view.marksIn(path);
      const left = marks.filter((mark) => wanted(mark, present.has(mark)));
      if (left.length > 0 && kept.push({ path, marks: left.slice(0, MOST_MARKS) }) === MOST_GROUPS) break;
    }
    return kept;
  }

  const versions = await view.versionsOf(origin.files.map(({ path }) => path));
  const faulty = origin.files.flatMap(({ path, to }) =>
    (versions.get(path) ?? to) === to ? [] : { path, version: to },
  );
  const differs = new Set(faulty.map(({ path }) => path));
  // A file that is as it was has no part in the fix, even if it was reviewed again.
  const since = later.filter(({ path }) => differs.has(path) || !versions.has(path));
  const quoted = file === null ? [] : [{ path: file, marks: tracked.quoted }];
  const removed = [
    ...quoted,
    ...groupsOf(
      raised.filter(({ path }) => differs.has(path)),
      'after',
    ),
    ...groupsOf(since, 'before'),
  ];
  const lost = await keep(removed, (_, isThere) => !isThere);
  const gained = await keep(groupsOf(since, 'after'), (mark, isThere) => isThere && !own.has(mark));
  const hasChanged =
    lost.length + gained.length > 0 || faulty.some(({ version }) => !version.startsWith(UNKNOWN_VERSION));
  return hasChanged ? { lost, gained, faulty } : undefined;
}
