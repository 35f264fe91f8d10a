import { cancelOptions, cancelRun } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'cancel <id>',
  summary: 'Stop a run and its reviewers',
  options: { ...cancelOptions.shape, json },
  examples: [['cancel RUN', 'The parts that had finished are kept for a rerun']],
  run: async ({ id, json }, context) =>
    show(json, await cancelRun(id, context), ({ status }) =>
      status === 'cancelled' ? `Run ${id} is cancelled.` : `Run ${id} had already ended: ${status}.`,
    ),
});
