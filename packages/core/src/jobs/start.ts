import { loadSettings } from '../config/settings.ts';
import { type Context, InputError } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { detectHost } from '../reviewers/host/detect.ts';
import { refuseRecursion, sandboxBlock } from '../reviewers/installation/guards.ts';
import { asResult, keepRefusal, newResult } from '../workflows/common/results.ts';
import { QUEUE_FULL } from './queue.ts';
import { loadWorkflow, type OptionsOf, runHere, type WorkflowName } from './run.ts';
import { handToWorker } from './worker.ts';

/** Starts every run that may call a model. Never throws: bad input is a `failed` result with an `error`. */
export async function startRun<Name extends WorkflowName>(
  name: Name,
  options: OptionsOf<Name>,
  context: Context,
): Promise<Result> {
  const { env, ticket } = context;
  const background = 'background' in options && options.background;
  const kind = name === 'prove' ? 'review' : (name as Result['kind']);
  const result = await asResult(kind, context, async () => {
    const workflow = await loadWorkflow(name);
    const begun = newResult(kind, context.runId);
    const settings = loadSettings(options, env);
    refuseRecursion(env);
    const blocked = await sandboxBlock(env);
    if (blocked) {
      const { host } = await detectHost(settings.host, context);
      const brief = workflow.unansweredBrief(settings);
      return { ...begun, id: '', status: 'degraded', host, attempts: [blocked], brief };
    }

    const { job, facts, isInstant } = await workflow.prepare(options, settings, { ...context, runId: begun.id });
    const run = { name, job, begun: { ...begun, ...facts } };
    if (!background || (isInstant && ticket !== undefined)) return runHere(run, { ...context, ticket: undefined });
    if (ticket === null) throw new InputError(QUEUE_FULL, 'queue-full');
    return handToWorker(run, context);
  });
  return background ? keepRefusal(result, context) : result;
}
