import { cancelOptions, cancelRun } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'cancel <id>',
  summary: 'Stop a run and its reviewers',
  options: { ...cancelOptions.shape, json },
  examples: [['cancel RUN', 'The parts that had finished are kept for a rerun']],
  async run({ id, json }, context) {
    const result = await cancelRun(id, context);
    const state = result.status === 'cancelled' ? 'is cancelled' : `had already ended: ${result.status}`;
    return show(json, result, `Run ${id} ${state}.`);
  },
});
