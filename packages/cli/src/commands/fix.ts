import { fixOptions, startRun } from '@adv-review/core';
import { defineCommand, reportOptions } from '../command.ts';
import { presentRun } from '../present.ts';

export default defineCommand({
  usage: 'fix',
  summary: 'Have blockers fixed on a copy, and each fix reviewed',
  kind: 'fix',
  options: { ...fixOptions.shape, ...reportOptions },
  examples: [
    ['fix --test "npm test"', 'Ends with a patch for apply'],
    ['fix --prove --apply', 'Show each by a test, fix, apply'],
  ],
  run: (options, context) => presentRun(options, context, (context) => startRun('fix', options, context)),
});
