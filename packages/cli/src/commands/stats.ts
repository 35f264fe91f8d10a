import { stats, statsOptions } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';
import { renderStats } from '../terminal/lists.ts';

export default defineCommand({
  usage: 'stats',
  summary: 'Show what each reviewer has cost, and how its findings ended',
  options: { ...statsOptions.shape, json },
  examples: [['stats --since 7d', 'The last week']],
  async run({ since, json }, context) {
    const rows = stats({ since }, context);
    return show(json, rows, () => renderStats(rows));
  },
});
