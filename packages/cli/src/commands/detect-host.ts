import { hostOptions, whichHost } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';

export default defineCommand({
  usage: 'detect-host',
  summary: 'Print which coding agent this runs under',
  options: { ...hostOptions.shape, json },
  examples: [['detect-host --json', 'With the evidence']],
  run: async (options, context) => show(options.json, await whichHost(options, context), ({ host }) => host),
});
