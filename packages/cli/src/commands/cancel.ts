import { defineCommand } from '../command.ts';
import { json } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const cancel = defineCommand({
  usage: 'cancel <id>',
  summary: 'Stop a run and its reviewers',
  positionals: { id: 'The run' },
  flags: json,
  examples: [['cancel RUN', 'The parts that had finished are kept for a rerun']],
  async run({ id = '', json }, context) {
    const result = await (await import('@adv-review/core/workflows/runs/manage')).cancelRun(id, context);
    if (json) printJson(result);
    else
      print(
        result.status === 'cancelled' ? `Run ${id} is cancelled.` : `Run ${id} had already ended: ${result.status}.`,
      );
    return 0;
  },
});
