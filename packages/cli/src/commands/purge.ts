import { plural, purge, purgeOptions } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'purge',
  summary: 'Delete stored runs, findings and dismissals',
  options: { ...purgeOptions.shape, json },
  examples: [
    ['purge', 'Everything but the runs that are still going'],
    ['purge --older-than 7d', 'Keep the last week'],
  ],
  async run(options, context) {
    const { removed, running } = purge(options, context);
    const kept = running.length > 0 ? ` Still running, so kept: ${running.join(', ')}.` : '';
    return show(options.json, { removed, running }, () => `Removed ${plural(removed.length, 'run')}.${kept}`);
  },
});
