import { hostOptions, whichHost } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'detect-host',
  summary: 'Print which coding agent this runs under',
  options: { ...hostOptions.shape, json },
  examples: [['detect-host --json', 'With the evidence']],
  async run(options, context) {
    const detection = await whichHost(options, context);
    return show(options.json, detection, detection.host);
  },
});
