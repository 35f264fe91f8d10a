import { findingsOptions, listFindings } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';
import { renderFindings } from '../terminal/lists.ts';

export default defineCommand({
  usage: 'findings',
  summary: 'List what is open in this repository, by branch',
  options: { ...findingsOptions.shape, json },
  examples: [
    ['findings', 'What is open'],
    ['findings --all', 'With what was settled, and why'],
  ],
  async run({ all, json }, context) {
    const findings = await listFindings({ all }, context);
    return show(json, findings, () => renderFindings(findings, Boolean(all), process.stdout.columns));
  },
});
