// What a blind run keeps for the ledger, which it tells nothing while it is sealed.
import * as z from 'zod/mini';
import type { Context } from '../../model/context.ts';
import type { Ledger } from '../../store/ledger/ledger.ts';
import { seenSchema, type TargetView } from '../../store/ledger/view.ts';
import { readMaterial } from '../../store/material.ts';
import { saveThread, threadKey, threadSchema } from '../../store/rounds.ts';
import { runPath } from '../../store/runs.ts';
import { load, save } from '../../system/files.ts';
import type { Demands } from './assess.ts';
import { reopenTarget } from './open.ts';
import { record, reportSchema } from './record.ts';

const FILE = 'ledger-report.json';
/** In a run's folder, once its host has filed. */
export const HOST_FILE = 'host.json';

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
export async function joinSealedReport(ledger: Ledger, run: string, context: Context): Promise<void> {
  const [kept, material] = [readReport(context, run), readMaterial(context.env, run)];
  if (kept && material?.change && !ledger.stepOf(kept.report.step.id)) {
    await record(reopenTarget({ ...material, change: material.change }, kept.seen, context), kept.report, kept.demands);
    const key = threadKey(material);
    if (key && kept.thread) saveThread(context.env, key, kept.thread);
  }
}

export function unmarkSealed(ledger: Ledger, run: string): Promise<void> {
  return ledger.update(async () => {
    const { sealed } = ledger.index;
    if (sealed.some((each) => each.run === run)) ledger.setIndex({ sealed: sealed.filter((each) => each.run !== run) });
  });
}

/** The sealed runs that are about some of a target's work. */
export function sealedRunsOn(ledger: Ledger, { change }: TargetView): string[] {
  const now = new Set(change.files.map(({ to }) => to));
  const isHere = ({ branch, versions }: { branch: string; versions: string[] }) =>
    [change.branch, ...change.formerNames].includes(branch) || versions.some((version) => now.has(version));
  return ledger.index.sealed.filter(isHere).map(({ run }) => run);
}
