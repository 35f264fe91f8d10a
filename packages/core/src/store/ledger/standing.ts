// Findings follow the code: which of a ledger's count in a target, and in what state.
import { isGrave, isReproduced } from '../../findings/verdict.ts';
import { UNKNOWN_VERSION } from '../../model/change.ts';
import type { Covered } from './coverage.ts';
import { fixHolds, undoesFix } from './fixes.ts';
import type { Ledger } from './ledger.ts';
import { countIn, shareIn } from './marks.ts';
import type { FileEdits, Fix, Origin, Step, StepFile, TrackedFinding } from './records.ts';
import type { TargetView } from './view.ts';

/** How much of what a step did to a file must be there: in that file, in another, and in the base. */
const SHARE = { sameFile: 1 / 3, otherFile: 1 / 2, base: 1 / 2 };
/** Limits on what is opened with no sign in the target that it belongs there. */
const MOST_BY_PATH = 40;
const MOST_INHERITED = 50;

export interface Standing {
  tracked: TrackedFinding;
  state: 'open' | 'fixed' | 'withdrawn' | 'inherited';
  /** The latest of its steps that the target holds, or that is in the base. */
  origin: Step;
  fix?: Fix;
}

/** `steps` are those that the target is known to hold. Credentials are left to the scan, which knows better. */
export async function findStandings(
  ledger: Ledger,
  view: TargetView,
  steps: Set<string>,
  isDismissed: (id: string) => boolean,
): Promise<Standing[]> {
  const held = new Map<string, Promise<boolean>>();
  const holds = async (id: string, tracked: TrackedFinding) => {
    if (!held.has(id))
      held.set(id, steps.has(id) || view.isDocument ? Promise.resolve(true) : holdsStep(ledger, id, view));
    return (await held.get(id)) || sharesDeletion(ledger.originOf(id).step, tracked, view);
  };

  const standings: Standing[] = [];
  for (const id of new Set(candidates(ledger, view, steps, isDismissed).flatMap(({ findings }) => findings))) {
    const tracked = ledger.finding(id);
    const origins = tracked.steps.map((step) => ledger.originOf(step).step).sort((a, b) => b.at - a.at);
    let origin: Step | undefined;
    for (const step of origins) if (!origin && (await holds(step.id, tracked))) origin = step;
    for (const step of tracked.carriedBy ?? []) if (!origin && (await holds(step, tracked))) origin = origins.at(-1);
    if (!origin && (addsQuote(tracked, view) || (await undoesFix(tracked, view)))) origin = origins.at(-1);
    if (!origin && (await outlivesFile(tracked, origins, view))) origin = origins.at(-1);

    const isInherited = !origin;
    // A minor or settled finding in the base is of interest only to someone who is in that file.
    const isOpenBlocker = () => isGrave(tracked.finding) && !isDismissed(id);
    const matters = view.versions.has(tracked.finding.file ?? '') || isOpenBlocker();
    if (!origin && matters && !tracked.withdrawn && origins[0] && (await isInBase(ledger, origins[0], view, tracked)))
      origin = origins[0];
    if (!origin) continue;

    const fix = await holdingFix(tracked, origin, view);
    if (isInherited && (fix || (tracked.fixes.length > 0 && !(await showsFault(tracked, view))))) continue;
    const state = tracked.withdrawn ? 'withdrawn' : fix ? 'fixed' : isInherited ? 'inherited' : 'open';
    standings.push({ tracked, state, origin, fix });
  }
  return standings;
}

/** The steps on the way to a covered file. A file with more to confirm may be on another course altogether. */
export function stepsHeld({ chains, uncovered }: Covered): Set<string> {
  const open = new Set(uncovered.map(({ path }) => path));
  return new Set([...chains].flatMap(([path, steps]) => (open.has(path) ? [] : steps.map(({ id }) => id))));
}

function candidates(
  ledger: Ledger,
  view: TargetView,
  steps: Set<string>,
  isDismissed: (id: string) => boolean,
): Origin[] {
  const { origins } = ledger.index;
  if (origins.length === 0 || view.isDocument) return origins;
  const { after: added, before: removed } = view.changedInAll;
  const touched = new Set(origins.filter(({ paths }) => paths.some((path) => view.versions.has(path))));
  const isSighted = (origin: Origin) => {
    const hits = countIn(origin.sample, added);
    // In another file, one mark may be any common line.
    return touched.has(origin) ? hits + countIn(origin.guards ?? [], removed) > 0 : hits > 1;
  };
  // A step that only deletes or renames has no marks.
  const sameVersion = new Set(
    view.change.files.flatMap(({ path, to }) =>
      ledger.edgesOf(path).flatMap((edge) => (edge.to === to ? edge.step : [])),
    ),
  );
  const mayBlock = ({ hasOpenBlocker, findings }: Origin) => hasOpenBlocker && !findings.every(isDismissed);
  return [
    ...origins.filter((origin) => steps.has(origin.step) || sameVersion.has(origin.step) || isSighted(origin)),
    ...[...touched].filter((origin, at) => at >= touched.size - MOST_BY_PATH || mayBlock(origin)),
    ...origins.filter(mayBlock).slice(-MOST_INHERITED),
  ];
}

const addedBy = (edits: FileEdits[], path: string) =>
  edits.flatMap((file) => (file.path === path ? file.edits.flatMap(({ after }) => after) : []));

/** Git sees no rename of a file that the base lacks. What it began with tells, even if a step's own lines were rewritten. */
function firstMarksOf(ledger: Ledger, path: string): number[] {
  const creation = ledger.edgesOf(path).findLast(({ from }) => from === '');
  return creation ? addedBy(ledger.editsOf(creation.step), path) : [];
}

/** Whether the target holds some of a step, or a later edit of it. When unsure, it does. */
async function holdsStep(ledger: Ledger, id: string, view: TargetView): Promise<boolean> {
  const { step, edits } = ledger.originOf(id);
  const { change, changed } = view;
  const isMoved = (marks: number[]) => marks.length > 0 && view.addsToOneFile(marks, marks.length * SHARE.otherFile);
  const touched: StepFile[] = [];
  for (const file of step.files) {
    const marks = addedBy(edits, file.path);
    const now = view.versions.get(file.path);
    if (!now) {
      // Renamed, or moved into another file.
      if (isMoved(marks) || (view.isOnBranch(step) && isMoved(firstMarksOf(ledger, file.path)))) return true;
      continue;
    }
    // A file without marks, such as an empty one, is the same on many branches.
    const isTelling = marks.length > 0 || step.files.length === 1;
    if (isTelling && file.to && (now.to === file.to || now.history?.some(({ version }) => version === file.to)))
      return true;
    if (shareIn(marks, changed.get(view.pathNow(file.path))?.after) >= SHARE.sameFile) return true;
    touched.push(file);
  }

  // None of its lines is left. On a branch that has had them they may have been rewritten, unless they have been merged.
  const follows = ({ path, from }: StepFile) =>
    change.isWholeBranch || from === UNKNOWN_VERSION || leadsTo(ledger, view, path, from);
  const wasHere = ({ path, to }: StepFile) => to !== '' && view.versions.get(path)?.formerVersions?.includes(to);
  return (
    (view.isOnBranch(step) || touched.some(wasHere)) && touched.some(follows) && !(await isInBase(ledger, step, view))
  );
}

/** Two branches may delete the same file, which says nothing of a fault in lines that one of them added elsewhere. */
function sharesDeletion({ files }: Step, { finding, quoted }: TrackedFinding, view: TargetView): boolean {
  return files.some(({ path, to }) => {
    const now = view.versions.get(path);
    return !to && now && !now.to && !now.renamedTo && (quoted.length === 0 || path === finding.file);
  });
}

/** Whether a version lies between the target's base and its present. */
function leadsTo(ledger: Ledger, view: TargetView, path: string, version: string): boolean {
  const { from = '', history = [] } = view.versions.get(path) ?? {};
  return ledger.versionsAfter(path, [from, ...history.map(({ version }) => version)]).has(version);
}

/** A finding may be about a line that an earlier step added, which is still there when its own step is undone. */
function addsQuote({ quoted, finding }: TrackedFinding, view: TargetView): boolean {
  const own = view.changed.get(view.pathNow(finding.file ?? ''));
  return countIn(quoted, own?.after) > 0 || view.addsToOneFile(quoted, 2);
}

/** One line alone may be any common one, but not on the branch that had it in a file that has since gone. */
async function outlivesFile({ quoted, finding: { file } }: TrackedFinding, steps: Step[], view: TargetView) {
  if (file === null || !view.addsToOneFile(quoted, 1) || !steps.some((step) => view.isOnBranch(step))) return false;
  return (await view.versionsOf([file])).get(file) === '';
}

async function isInBase(ledger: Ledger, step: Step, view: TargetView, tracked?: TrackedFinding): Promise<boolean> {
  const { edits } = ledger.originOf(step.id);
  const own = edits.filter(({ path }) => path === tracked?.finding.file);
  const touched = edits.filter(({ path }) => view.versions.has(path));
  for (const { path } of own.length > 0 ? own : tracked ? edits.slice(0, 3) : touched) {
    const [changed, now] = [view.changed.get(view.pathNow(path)), await view.marksIn(path)];
    const inBase = { has: (mark: number) => changed?.before.has(mark) || (now.has(mark) && !changed?.after.has(mark)) };
    if (shareIn(addedBy(edits, path), inBase) >= SHARE.base) return true;
  }
  return false;
}

/** A fix answers only what was raised before it, and gives way to a reviewer that saw the same code at the same time. */
async function holdingFix(tracked: TrackedFinding, origin: Step, view: TargetView): Promise<Fix | undefined> {
  const { fixes, upheld } = tracked;
  for (const fix of fixes.filter(({ isTested }) => isTested || !isReproduced(tracked)).reverse()) {
    const isOverruled = upheld?.content === fix.content && upheld.at > fix.at;
    if (fix.at > origin.at && !isOverruled && (await fixHolds(fix, view))) return fix;
  }
  return undefined;
}

/** Long after a fix was merged, its own lines may be gone too. Then only the fault's lines show that it is lacking. */
async function showsFault({ fixes }: TrackedFinding, view: TargetView): Promise<boolean> {
  for (const { path, marks } of fixes.flatMap(({ lost }) => lost)) {
    if (shareIn(marks, await view.marksIn(path)) > SHARE.base) return true;
  }
  return false;
}
