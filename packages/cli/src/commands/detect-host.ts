import { defineCommand } from '../command.ts';
import { host, json } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const detectHost = defineCommand({
  usage: 'detect-host',
  summary: 'Print which coding agent this runs under',
  flags: { ...host, ...json },
  examples: [['detect-host --json', 'With the evidence']],
  async run(flags, context) {
    const detection = await (await import('@adv-review/core/reviewers/host/detect')).whichHost(flags, context);
    if (flags.json) printJson(detection);
    else print(detection.host);
    return 0;
  },
});
