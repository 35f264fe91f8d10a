import { plural, purge, purgeOptions } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'purge',
  summary: 'Delete stored runs. Findings and dismissals stay',
  options: { ...purgeOptions.shape, json },
  examples: [
    ['purge --here --ledger', 'All that is known of this repository'],
    ['purge --older-than 7d', 'Keep the last week'],
  ],
  async run(options, context) {
    const { removed, running } = await purge(options, context);
    const kept = running.length > 0 ? ` Still running, so kept: ${running.join(', ')}.` : '';
    return show(options.json, { removed, running }, () => `Removed ${plural(removed.length, 'run')}.${kept}`);
  },
});
