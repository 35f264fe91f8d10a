// What a snapshot gives up when it must fit somewhere. Lost coverage costs a review; a lost blocker would be a pass.
import type { Finding } from '../../model/result.ts';
import type { TrackedFinding } from './records.ts';
import { type Snapshot, stepsOfFinding } from './snapshot.ts';

/** Of a step that is kept only for its findings. */
const MOST_FILES = 20;
const MOST_EDITS = 20;
const MOST_MARKS = 20;
const SHORT_TEXT = 300;

export interface Smaller {
  snapshot: Snapshot;
  lost?: 'coverage' | 'findings that do not block';
}

/** Ever smaller versions, beginning with the whole. Each has every finding that `blocks`. */
export function* shrink(whole: Snapshot, blocks: (tracked: TrackedFinding) => boolean): Generator<Smaller> {
  yield { snapshot: whole };
  // Later steps build on earlier ones, so they go first.
  for (let covering = whole.steps.length; covering > 0; covering = Math.floor(covering / 2)) {
    yield {
      snapshot: keep(whole, whole.findings, covering),
      ...(covering < whole.steps.length && { lost: 'coverage' }),
    };
  }
  yield { snapshot: keep(whole, whole.findings, 0), lost: 'coverage' };
  const short = whole.findings.map((tracked) => ({ ...tracked, finding: shortened(tracked.finding) }));
  yield { snapshot: keep(whole, short, 0), lost: 'coverage' };
  yield { snapshot: keep(whole, short.filter(blocks), 0), lost: 'findings that do not block' };
}

/** The first `covering` steps still cover their files. Of the marks, only a sample around the findings stays. */
function keep(whole: Snapshot, findings: TrackedFinding[], covering: number): Snapshot {
  const steps = whole.steps.flatMap(({ step, edits }, index) => {
    const raised = findings.filter((tracked) => stepsOfFinding(tracked).includes(step.id));
    if (raised.length === 0) return index < covering ? { step, edits: [] } : [];
    const isCited = (path: string) => raised.some(({ finding }) => finding.file === path);
    const paths = new Set(step.files.flatMap(({ path }, at) => (isCited(path) || at < MOST_FILES ? path : [])));
    const sample = edits
      .filter(({ path }) => isCited(path))
      .map(({ path, edits }) => ({
        path,
        edits: edits.slice(0, MOST_EDITS).map(({ after }) => ({ before: [], after: after.slice(0, MOST_MARKS) })),
      }));
    // Part of a step confirms nothing.
    const unconfirmed = step.files.filter(({ path }) => paths.has(path)).map((file) => ({ ...file, by: [], via: [] }));
    return { step: index < covering ? step : { ...step, files: unconfirmed }, edits: sample };
  });
  return { steps, findings };
}

function shortened({ frame: _frame, ...finding }: Finding): Finding {
  return { ...finding, problem: [...finding.problem].slice(0, SHORT_TEXT).join(''), impact: '', recommendation: '' };
}
