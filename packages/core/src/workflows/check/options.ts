import * as z from 'zod/mini';
import { option, time, toggle } from '../../config/option-kinds.ts';
import { reviewOptions } from '../review/options.ts';

/** What names a target, and what a review must have been given to count. */
export const checkOptions = z.omit(reviewOptions, {
  panel: true,
  followup: true,
  restart: true,
  fresh: true,
  background: true,
  blind: true,
  jobs: true,
  maxCalls: true,
  with: true,
  without: true,
  timeout: true,
});
export type CheckOptions = z.infer<typeof checkOptions>;

export const findingsOptions = z.object({ all: toggle('Also what was fixed, withdrawn or dismissed') });
export const statsOptions = z.object({
  since: option(time, 'Only this far back, such as 7d (default: all that is stored)'),
});
