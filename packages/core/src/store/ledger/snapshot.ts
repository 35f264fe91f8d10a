// A whole ledger as one value, for CI, which has no folder that lasts.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { pairUp } from '../../findings/reconcile.ts';
import { groupBy } from '../../system/collections.ts';
import { listFolder } from '../../system/files.ts';
import type { Ledger } from './ledger.ts';
import { editsSchema, stepSchema, type TrackedFinding, trackedSchema } from './records.ts';

/** An id names a file. */
const step = z.extend(stepSchema, { id: z.string().check(z.regex(/^[\w-]+$/)) });

export const snapshotSchema = z.object({
  /** Oldest first. */
  steps: z.array(z.object({ step, edits: editsSchema.shape.files })),
  findings: z.array(trackedSchema),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

export const stepsOfFinding = ({ steps, carriedBy = [] }: TrackedFinding): string[] => [...steps, ...carriedBy];

export function takeSnapshot(ledger: Ledger): Snapshot {
  const ids = listFolder(join(ledger.folder, 'steps')).map((name) => name.replace(/\.json$/, ''));
  const steps = ids.flatMap((id) => ledger.stepOf(id) ?? []).sort((a, b) => a.at - b.at);
  return { steps: steps.map((step) => ({ step, edits: ledger.editsOf(step.id) })), findings: ledger.allFindings() };
}

/** Into an empty ledger. All of it is of one `branch`, whatever that was called before. */
export function restoreSnapshot(ledger: Ledger, { steps, findings }: Snapshot, branch: string): void {
  for (const { step, edits } of steps) ledger.add({ ...step, branch }, edits, []);
  ledger.saveFindings(findings.map((each) => ({ ...each, fixes: each.fixes.map((fix) => ({ ...fix, branch })) })));
}

/** What runs that did not know of each other have recorded, together. */
export function joinSnapshots(snapshots: Snapshot[]): Snapshot {
  // A step that was cut down to fit may be whole in another.
  const bySize = snapshots
    .flatMap(({ steps }) => steps)
    .sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length);
  const steps = new Map(bySize.map((each) => [each.step.id, each]));
  const startOf = (id: string) => steps.get(id)?.step.at ?? 0;
  const copies = groupBy(
    snapshots.flatMap(({ findings }) => findings),
    ({ finding }) => finding.id,
  );
  return {
    steps: [...steps.values()].sort((a, b) => a.step.at - b.step.at),
    findings: [...copies.values()].map((each) => each.reduce((a, b) => joinFinding(a, b, startOf))),
  };
}

function joinFinding(a: TrackedFinding, b: TrackedFinding, startOf: (step: string) => number): TrackedFinding {
  const [older, newer] = (a.upheld?.at ?? 0) > (b.upheld?.at ?? 0) ? [b, a] : [a, b];
  const both = <T>(pick: (tracked: TrackedFinding) => T[] | undefined) => {
    const items = [older, newer].flatMap((tracked) => pick(tracked) ?? []);
    return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  };
  const [severity = newer.finding.severity] = both(({ finding }) => [finding.severity]).sort();
  // As in a panel, a reviewer that held it open at the same time outweighs one that took it back.
  const withdrawn =
    newer.withdrawn ?? (startOf(older.withdrawn?.step ?? '') > (newer.upheld?.at ?? 0) ? older.withdrawn : undefined);
  return {
    ...older,
    ...newer,
    finding: { ...newer.finding, severity },
    steps: both(({ steps }) => steps),
    carriedBy: both(({ carriedBy }) => carriedBy),
    heardAfter: both(({ heardAfter }) => heardAfter),
    quoted: both(({ quoted }) => quoted),
    finders: both(({ finders }) => finders),
    fixes: both(({ fixes }) => fixes).sort((x, y) => x.at - y.at),
    withdrawn,
    askedAt: Math.max(older.askedAt ?? 0, newer.askedAt ?? 0) || undefined,
  };
}

/** Gives each finding that is new in `own` the id under which `other` has the same one. Both began as `shared`. */
export function renameTwins(own: Snapshot, other: Snapshot, shared: Snapshot): Snapshot {
  const old = new Set(shared.findings.map(({ finding }) => finding.id));
  const newIn = ({ findings }: Snapshot) => findings.flatMap(({ finding }) => (old.has(finding.id) ? [] : finding));
  const theirs = newIn(other);
  const pairs = pairUp(theirs, newIn(own), { rulings: [], standing: new Set(theirs.map(({ id }) => id)) });
  const ids = new Map([...pairs].map(([twin, { id }]) => [id, twin.id]));
  const findings = own.findings.map((each) => ({
    ...each,
    finding: { ...each.finding, id: ids.get(each.finding.id) ?? each.finding.id },
  }));
  return { ...own, findings };
}

/** Whether `joined` has a finding that `known` lacks, takes for less grave, or may wrongly take for closed. */
export function opensMore(joined: Snapshot, known: Snapshot): boolean {
  return joined.findings.some(({ finding, upheld }) => {
    const before = known.findings.find((each) => each.finding.id === finding.id);
    if (before?.finding.severity !== finding.severity) return true;
    return (before.fixes.length > 0 || before.withdrawn !== undefined) && before.upheld?.at !== upheld?.at;
  });
}
