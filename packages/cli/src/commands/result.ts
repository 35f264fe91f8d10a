import { getResult, isSealed, type Result, resultOptions } from '@adv-review/core';
import { defineCommand, reportOptions } from '../command.ts';
import { presentRun } from '../present.ts';

// Exit 0 would tell a gate that nothing blocks, and a run that is unfinished or sealed cannot say so.
const isUnfinished = (result: Result) => result.status === 'running' || isSealed(result);

export default defineCommand({
  usage: 'result [id]',
  summary: "Print a stored run's report",
  kind: 'review',
  options: { ...resultOptions.shape, ...reportOptions },
  examples: [
    ['result --wait 5m', 'Wait for a background review'],
    ['result RUN --format sarif', 'The same run, for code scanning'],
  ],
  run: (options, context) => presentRun(options, context, (context) => getResult(options, context), isUnfinished),
});
