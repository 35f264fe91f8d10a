// A fix is what changed between a finding and the word that it is fixed. It holds only where that change is.
import { UNKNOWN_VERSION } from '../../model/change.ts';
import type { Ledger } from './ledger.ts';
import { shareIn, twice } from './marks.ts';
import type { Edit, FileEdits, Fix, MarkGroup, Step, TrackedFinding } from './records.ts';
import type { TargetView } from './view.ts';

const MOST_GROUPS = 100;
const MOST_MARKS = 30;
/** One common line that turns up again is no revert. With a neighbour, it is. */
const SHARE_BACK = 1 / 2;
/** Of a single added line, that is the line without its neighbours. */
const SHARE_KEPT = 1 / 3;

type FixContent = Pick<Fix, 'lost' | 'gained' | 'faulty' | 'mended'>;

export async function fixHolds({ lost, gained, faulty, mended = [] }: FixContent, view: TargetView): Promise<boolean> {
  const versions = await view.versionsOf([...faulty, ...mended].map(({ path }) => path));
  if (faulty.some(({ path, version }) => versions.get(path) === version)) return false;
  if (mended.some(({ path, version }) => versions.get(path) !== version)) return false;
  for (const { path, marks } of lost) if (shareIn(marks, await view.marksIn(path)) >= SHARE_BACK) return false;
  for (const { path, marks } of gained) if (shareIn(marks, await view.marksIn(path)) < SHARE_KEPT) return false;
  return true;
}

/** Whether a step puts other lines in the place of a fix's, and brings back nothing that it took out. That is a later edit of it. */
export async function isRewrittenBy({ lost, gained, faulty }: Fix, edits: FileEdits[], view: TargetView) {
  if (!(await fixHolds({ lost: [], gained: [], faulty }, view))) return false;
  for (const { path, marks } of lost) if (shareIn(marks, await view.marksIn(path)) > 0) return false;
  for (const { path, marks } of gained) {
    const replaces = ({ before, after }: Edit) => after.length > 1 && shareIn(marks, new Set(before)) > 0;
    // A document is sent whole, so each version replaces all of the last.
    const isReplaced =
      view.isDocument || edits.some((file) => file.path === view.pathNow(path) && file.edits.some(replaces));
    if (!isReplaced && shareIn(marks, await view.marksIn(path)) < SHARE_KEPT) return false;
  }
  return true;
}

/** Whether the target itself takes a fix out again. That counts even where the finding's step is in the base. */
export async function undoesFix({ fixes, finding, quoted }: TrackedFinding, view: TargetView): Promise<boolean> {
  const changedIn = (path: string) => view.changed.get(view.pathNow(path));
  const isTakenOut = ({ path, marks }: MarkGroup) => shareIn(marks, changedIn(path)?.before) >= SHARE_KEPT;
  const isBack = ({ path, marks }: MarkGroup) => shareIn(marks, changedIn(path)?.after) > SHARE_BACK;
  if (fixes.some(({ lost, gained }) => lost.some(isBack) && (gained.length === 0 || gained.some(isTakenOut))))
    return true;
  // A guard leaves the faulty line as it is, so nothing comes back when the guard goes.
  const guard = fixes.flatMap(({ gained }) => gained).find((group) => group.path === finding.file && isTakenOut(group));
  return guard !== undefined && shareIn(quoted, await view.marksIn(guard.path)) > 0;
}

/** What has changed since `origin`, given the edits of the `later` steps. Undefined when nothing has. */
export async function describeFix(
  ledger: Ledger,
  tracked: TrackedFinding,
  origin: Step,
  later: FileEdits[],
  view: TargetView,
): Promise<FixContent | undefined> {
  const { edits: raised } = ledger.originOf(origin.id);
  // A step that is sent again shows its own edits once more, and those are no fix.
  const ownOn = (side: keyof Edit) => new Set(raised.flatMap(({ edits }) => edits.flatMap((edit) => edit[side])));
  const [replaced, own] = [ownOn('before'), ownOn('after')];
  const groupsOf = (files: FileEdits[], side: keyof Edit): MarkGroup[] =>
    files.flatMap(({ path, edits }) => edits.map((edit) => ({ path, marks: edit[side] })));
  const { file } = tracked.finding;

  async function keep(groups: MarkGroup[], wanted: (mark: number, isThere: boolean) => boolean) {
    const kept: MarkGroup[] = [];
    for (const { path, marks } of groups.toSorted((a, b) => Number(b.path === file) - Number(a.path === file))) {
      const present = await view.marksIn(path);
      const left = marks.filter((mark) => wanted(mark, present.has(mark)));
      // A line that the file also has elsewhere would outlast a revert.
      const telling = left.filter((mark) => !present.has(twice(mark)));
      const best = (telling.length > 0 ? telling : left).slice(0, MOST_MARKS);
      if (best.length > 0 && kept.push({ path, marks: best }) === MOST_GROUPS) break;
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
  const lost = await keep(removed, (mark, isThere) => !isThere && (own.has(mark) || !replaced.has(mark)));
  const gained = await keep(groupsOf(since, 'after'), (mark, isThere) => isThere && !own.has(mark));
  if (lost.length + gained.length > 0) return { lost, gained, faulty };
  const mended = faulty.flatMap(({ path, version }) =>
    version.startsWith(UNKNOWN_VERSION) ? [] : { path, version: versions.get(path) ?? '' },
  );
  return mended.length > 0 ? { lost, gained, faulty, mended } : undefined;
}
