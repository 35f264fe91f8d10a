import * as z from 'zod/mini';
import { inGroup, text, toggle } from '../../config/option-kinds.ts';
import { failOnOption, routingOptions } from '../../config/options.ts';
import { reviewOptions } from '../review/options.ts';

const { pr, base, focus, stance, panel, fresh, jobs, maxCalls } = reviewOptions.shape;

export const ciOptions = z.object({
  pr,
  base,
  ...inGroup('CI:', {
    post: toggle('Post the review, and keep the ledger in it for the next push'),
    head: text('The commit that this job is for. Fail if the pull request is at another'),
  }),
  ...{ focus, stance, panel, fresh, jobs, maxCalls },
  ...routingOptions.shape,
  ...failOnOption,
});
export type CiOptions = z.infer<typeof ciOptions>;
