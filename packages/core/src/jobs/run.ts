import { type Context, withDeadline } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { ownerOf, startHeartbeat } from '../store/owner.ts';
import { sweep } from '../store/retention.ts';
import { placeOf, runPath } from '../store/runs.ts';
import { outcomeOfError, saveRun, shown } from '../workflows/common/results.ts';
import type { Outcome, Workflow } from '../workflows/common/workflow.ts';
import { waitForTurn } from './queue.ts';

const WORKFLOWS = {
  review: async () => (await import('../workflows/review/review.ts')).review,
  prove: async () => (await import('../workflows/prove/prove.ts')).prove,
  fix: async () => (await import('../workflows/fix/fix.ts')).fix,
  ask: async () => (await import('../workflows/ask/ask.ts')).ask,
  critique: async () => (await import('../workflows/critique/critique.ts')).critique,
};

export type WorkflowName = keyof typeof WORKFLOWS;
type Loaded<Name extends WorkflowName> = Awaited<ReturnType<(typeof WORKFLOWS)[Name]>>;
export type OptionsOf<Name extends WorkflowName> = Parameters<Loaded<Name>['prepare']>[0];

/** A run that is ready to be carried out. Plain data. */
export interface Run {
  name: WorkflowName;
  job: unknown;
  begun: Result;
}

export const loadWorkflow = <Name extends WorkflowName>(name: Name) =>
  WORKFLOWS[name]() as Promise<Workflow<OptionsOf<Name>, unknown>>;

/** Carries a run out in this process, and stores how it ended. */
export async function runHere({ name, job, begun }: Run, caller: Context): Promise<Result> {
  const { env } = caller;
  const workflow = await loadWorkflow(name);
  const place = placeOf(caller);
  saveRun(env, { result: begun, place, owner: ownerOf(process.pid) });
  const heartbeat = startHeartbeat(runPath(env, begun.id));
  const context = { ...withDeadline(caller, heartbeat.cancelled), runId: begun.id };
  const { notes = [], ...outcome }: Outcome = await waitForTurn(context, () => workflow.perform(job, context))
    .catch((error) => outcomeOfError(error, context.signal))
    .finally(heartbeat.stop);

  const ms = Date.now() - Date.parse(begun.startedAt);
  // What can be done about an outage matters more than how the material was read.
  const inOrder = outcome.status === 'degraded' ? [...notes, ...begun.notes] : [...begun.notes, ...notes];
  const result = { ...begun, ...outcome, notes: inOrder, ms };
  const stored = saveRun(env, { result, place });
  sweep(env);
  const unsaved = `This run could not be stored: ${runPath(env, '')} cannot be written.`;
  return shown(stored ?? { ...result, notes: [...result.notes, unsaved] });
}
