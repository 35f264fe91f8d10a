import { ciOptions, needsNoReview, runInCi } from '@adv-review/core';
import { defineCommand, reportOptions } from '../command.ts';
import { presentRun } from '../present.ts';

export default defineCommand({
  usage: 'ci',
  summary: 'Review a pull request in a CI job, and post the result',
  kind: 'review',
  options: { ...ciOptions.shape, ...reportOptions },
  examples: [
    ['ci --pr 42 --post', 'Only what is new since the last push'],
    ['ci --pr 42 --format codequality', 'For GitLab, with nothing posted'],
  ],
  async run(options, context) {
    let isExempt = false;
    const exitCode = await presentRun(options, context, async (context) => {
      const result = await runInCi(options, context);
      isExempt = needsNoReview(result);
      return result;
    });
    return isExempt ? 0 : exitCode;
  },
});
