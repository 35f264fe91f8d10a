import { type Context, InputError } from '../../model/context.ts';
import { checkSandbox } from '../../repository/sandbox/sandbox.ts';
import type { Workflow } from '../common/workflow.ts';
import { hasMovedOn } from '../ledger/stale.ts';
import { performReview } from '../review/perform.ts';
import type { ReviewInput, ReviewJob } from '../review/plan.ts';
import { review } from '../review/review.ts';
import { settle, type ToProve } from './settle.ts';
import { canRun, withWorkbench } from './workbench.ts';

const NOTHING_TO_RUN = 'Nothing was proved: tests run only on a change or a source file in a git repository.';

type ProveInput = ReviewInput & { /** Leaves alone what a prover has tried before. */ once?: boolean };

/** `review`, and then a test for each blocker. */
export const prove: Workflow<ProveInput, ReviewJob & { toProve: ToProve }> = {
  async prepare(options, settings, context) {
    if (options.blind)
      throw new InputError(
        'A blind review is sealed, so it cannot be proved. Finish `review --blind`, then run `prove`: it reviews nothing twice.',
      );
    const { job, facts } = await review.prepare(options, settings, context);
    if (canRun(job.plan.target)) await requireSandbox(context);
    else facts.notes?.push(NOTHING_TO_RUN);
    return { job: { ...job, toProve: options.fresh ? 'all' : options.once ? 'untried' : 'unproven' }, facts };
  },
  perform(job, context) {
    const { target } = job.plan;
    if (!canRun(target)) return performReview(job, context);
    return withWorkbench(target, context, async (bench) => {
      const reviewed = await performReview(job, context);
      const settled = await settle(reviewed, { job, bench, tree: bench.tree }, job.toProve, context);
      const cached = reviewed.cached && settled.attempts?.every((attempt) => attempt.cached);
      return {
        ...settled,
        cached: cached || undefined,
        stale: (settled.verdict && (await hasMovedOn(context.runId, context))) || undefined,
      };
    });
  },
  unansweredBrief: review.unansweredBrief,
};

export async function requireSandbox(context: Context): Promise<void> {
  const sandbox = await checkSandbox(context);
  if (!sandbox.works)
    throw new InputError(`Tests cannot be run safely here: ${sandbox.problem} ${sandbox.fix}`, 'no-sandbox');
}
