import { defineCommand } from '../command.ts';
import { report, text } from '../flags.ts';

export const result = defineCommand({
  usage: 'result [id]',
  summary: "Print a stored run's report",
  positionals: { id: 'The run (default: the newest one that was started here)' },
  flags: { wait: text('Wait up to this long, such as 5m. A run that has not ended exits 4'), ...report },
  examples: [
    ['result --wait 5m', 'Wait for a background review'],
    ['result RUN --format sarif', 'The same run, for code scanning'],
  ],
  async run({ id, ...flags }, context) {
    const { getResult } = await import('@adv-review/core/workflows/runs/manage');
    const { isSealed } = await import('@adv-review/core/model/result');
    const { formatOf, present, STILL_RUNNING, withProgress } = await import('../present.ts');
    formatOf(flags);
    const result = await withProgress('review', context, (context) => getResult({ id, wait: flags.wait }, context));
    const code = await present(result, flags, context);
    // Exit 0 would tell a gate that nothing blocks, and a run that is unfinished or sealed cannot say so.
    return code === 0 && (result.status === 'running' || isSealed(result)) ? STILL_RUNNING : code;
  },
});
