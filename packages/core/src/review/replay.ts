import { runHere } from '../jobs/lifecycle.ts';
import type { Context, Progress } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { hasStoredAnswer } from '../store/answers.ts';
import { performReview } from '../workflows/review/perform.ts';
import { planReview, type ReviewJob } from '../workflows/review/plan.ts';
import { questionOf } from '../workflows/review/stored-answer.ts';

/** The finished run, where stored answers settle all of it. Undefined as soon as a model would be needed. */
export async function replay(job: ReviewJob, draft: Result, context: Context): Promise<Result | undefined> {
  const plan = await planReview(job, context);
  // Only a hint, which spares most reviews a second snapshot of their tree.
  if (job.options.fresh || !plan.shards.every((shard) => hasStoredAnswer(context.env, questionOf(plan, shard))))
    return undefined;

  const needsModel = new Error('A model must be called.');
  const onProgress = ({ kind }: Progress) => {
    if (kind === 'started') throw needsModel;
  };
  try {
    const result = await performReview(plan, draft, { ...context, onProgress });
    return await runHere(draft, context, async () => result);
  } catch (error) {
    if (error === needsModel) return undefined;
    throw error;
  }
}
