// A blind run tells the ledger nothing until its host has filed, or has had an hour to.
import * as z from 'zod/mini';
import type { Context } from '../../model/context.ts';
import type { Ledger } from '../../store/ledger/ledger.ts';
import { seenSchema, type TargetView } from '../../store/ledger/view.ts';
import { readMaterial } from '../../store/material.ts';
import { findRun } from '../../store/read.ts';
import { saveThread, threadKey, threadSchema } from '../../store/rounds.ts';
import { runPath, startOf } from '../../store/runs.ts';
import { load, save } from '../../system/files.ts';
import type { Demands } from './assess.ts';
import { reopenTarget } from './open.ts';
import { record, reportSchema } from './record.ts';

const SEALED_FOR_MS = 3_600_000;
const FILE = 'ledger-report.json';

const strings = z.array(z.string());
const keptSchema = z.object({
  report: reportSchema,
  seen: seenSchema,
  demands: z.object({
    instructions: reportSchema.shape.step.shape.instructions,
    efforts: z.record(z.string(), z.string()),
    identity: z.object({ host: z.string(), authors: strings, known: z.boolean(), coAuthors: strings }),
    named: strings,
    readers: strings,
  }) satisfies z.ZodMiniType<Demands>,
  thread: z.optional(threadSchema),
});

/** What a run told the ledger, or is yet to. A host's findings are joined in the same setting. */
export type KeptReport = z.infer<typeof keptSchema>;

export const keepReport = ({ env }: Context, run: string, kept: KeptReport) => save(runPath(env, run, FILE), kept);
export const readReport = ({ env }: Context, run: string) => load(runPath(env, run, FILE), keptSchema);

export function markSealed(ledger: Ledger, run: string, { change }: TargetView): Promise<void> {
  const entry = { run, branch: change.branch, versions: change.files.flatMap(({ to }) => to || []).slice(0, 100) };
  return ledger.update(async () => ledger.setIndex({ sealed: [...ledger.index.sealed, entry] }));
}

/** Joins a sealed run's report to the ledger, once. */
export async function unseal(ledger: Ledger, run: string, context: Context): Promise<void> {
  const [kept, material] = [readReport(context, run), readMaterial(context.env, run)];
  if (kept && material?.change && !ledger.stepOf(kept.report.step.id)) {
    await record(reopenTarget({ ...material, change: material.change }, kept.seen, context), kept.report, kept.demands);
    const key = threadKey(material);
    if (key && kept.thread) saveThread(context.env, key, kept.thread);
  }
  await ledger.update(async () => {
    const { sealed } = ledger.index;
    if (sealed.some((each) => each.run === run)) ledger.setIndex({ sealed: sealed.filter((each) => each.run !== run) });
  });
}

/** Lets go of the runs that have waited long enough, or have ended with nothing to tell. */
export async function unsealOverdue(ledger: Ledger, context: Context, waitMs = SEALED_FOR_MS): Promise<void> {
  for (const { run } of ledger.index.sealed) {
    const status = findRun(context.env, run)?.result.status;
    const age = Date.now() - (startOf(run) ?? 0);
    // It is marked a moment before it is stored.
    if (status === 'running' || (status === undefined && age < Math.min(waitMs, 60_000))) continue;
    if (age >= waitMs || (status !== 'reviewed' && status !== 'partial')) await unseal(ledger, run, context);
  }
}

/** The sealed runs that are about some of a target's work. */
export function sealedRunsOn(ledger: Ledger, { change }: TargetView): string[] {
  const now = new Set(change.files.map(({ to }) => to));
  const isHere = ({ branch, versions }: { branch: string; versions: string[] }) =>
    [change.branch, ...change.formerNames].includes(branch) || versions.some((version) => now.has(version));
  return ledger.index.sealed.filter(isHere).map(({ run }) => run);
}
