import type { FailureRule } from '../common/failures.ts';

/** The words of xAI's API, whichever tool passes them on. It refuses on policy with a 403. */
export const XAI_RULES: readonly FailureRule[] = [
  ['refused', /violates usage guidelines/i],
  ['invalid', /maximum prompt length/i],
];
