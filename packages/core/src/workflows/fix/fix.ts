import { blocks, isReproduced } from '../../findings/verdict.ts';
import { InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { codeSpan } from '../../report/escape.ts';
import { plural } from '../../system/units.ts';
import { applyResult } from '../apply/apply.ts';
import { describePatch } from '../common/patch.ts';
import { newResult, outcomeOfError } from '../common/results.ts';
import type { Outcome, RunContext, Workflow } from '../common/workflow.ts';
import { hasMovedOn } from '../ledger/stale.ts';
import { requireSandbox } from '../prove/prove.ts';
import { settle } from '../prove/settle.ts';
import { canRun, withWorkbench } from '../prove/workbench.ts';
import { performReview } from '../review/perform.ts';
import { review } from '../review/review.ts';
import { chooseFixers, type FixJob } from './fixer.ts';
import type { FixOptions } from './options.ts';
import { DEFAULT_ROUNDS, runRounds, type Work } from './rounds.ts';

/** `review`, and then rounds of fixing on a copy. */
export const fix: Workflow<FixOptions, FixJob> = {
  async prepare(options, settings, context) {
    const { job, facts } = await review.prepare(options, settings, context);
    const { target, briefing } = job.plan;
    if (!canRun(target) || !target.change.comparison)
      throw new InputError(`fix works on a copy of a change to code, and cannot make one of ${target.label}.`);
    if (options.prove || options.test || briefing.open.some(isReproduced)) await requireSandbox(context);
    const planned = { review: job, options, fixers: await chooseFixers(options, job, context), facts };
    context.onProgress?.({ kind: 'note', text: costOf(planned) });
    return { job: planned, facts: { ...facts, patch: '', fixRounds: [] } };
  },
  perform: (job, context) =>
    withWorkbench(job.review.plan.target, context, async (bench) => {
      const trial = { job: job.review, bench, tree: bench.tree };
      const reviewed = await performReview(job.review, context);
      const work: Work = {
        outcome: await settle(reviewed, trial, job.options.prove ? 'unproven' : 'none', context),
        trial,
        copy: bench.copy(bench.tree),
        rounds: [],
      };
      const failed = await runRounds(job, work, context).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        return { ...outcomeOfError(error, context.signal), verdict: null };
      });
      return conclude(job, { ...work, outcome: { ...work.outcome, ...failed } }, context);
    }),
  unansweredBrief: review.unansweredBrief,
};

function costOf({ review: { plan }, options, fixers: [first] }: FixJob): string {
  const { rounds = DEFAULT_ROUNDS, prove } = options;
  const reviews = plan.panel?.length || 1;
  const each = `1 call to ${first?.reviewer} to fix${prove ? ',' : ' and'} ${reviews} to review the edit${prove ? ', and 1 for every 3 new blockers to prove them' : ''}`;
  return `Fixing may take ${plural(rounds, 'round')}, each with ${each}.`;
}

function testNote(command: string, passes: boolean, isPatched: boolean): string {
  const outcome = passes ? `passes${isPatched ? ' with the patch' : ''}` : 'fails, as it did before any edit';
  return `Your test ${codeSpan(command)} ${outcome}.`;
}

async function conclude(
  job: FixJob,
  { outcome, copy, rounds, testPasses }: Work,
  context: RunContext,
): Promise<Outcome> {
  const { test, apply } = job.options;
  const text = await copy.patch();
  const patch = text ? await describePatch(text, copy, context) : undefined;
  const notes = [
    ...(outcome.notes ?? []),
    ...(patch?.notes ?? []),
    ...(test && testPasses !== undefined ? [testNote(test, testPasses, Boolean(patch))] : []),
  ];
  const stale = outcome.verdict && (await hasMovedOn(context.runId, context));
  const ended: Outcome = {
    ...outcome,
    ...(rounds.length > 0 && { summary: '', cached: undefined, round: undefined, panel: undefined }),
    // The fixer's patch takes the place of the reviewer's.
    ...{ revision: null, revisionBy: undefined, revisionApplies: undefined, brief: undefined },
    ...patch,
    fixRounds: rounds,
    notes,
    stale: stale || undefined,
  };
  const isClean =
    ended.status === 'reviewed' && !ended.findings?.some((each) => blocks(each, job.review.settings.failOn));
  if (!apply || !patch || !isClean) return ended;
  try {
    await applyResult({ ...newResult('fix', context.runId), ...job.facts, ...ended } as Result, {}, context);
    return { ...ended, applied: true };
  } catch (error) {
    return { ...ended, ...outcomeOfError(error, context.signal), verdict: null };
  }
}
