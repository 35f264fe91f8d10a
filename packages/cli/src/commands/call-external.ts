import { critiqueOptions, MAX_CRITIQUE_BYTES, startRun } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { presentRun } from '../present.ts';
import { readStdin } from '../stdin.ts';

export default defineCommand({
  usage: 'call-external [file]',
  summary: "Get another vendor's critique of a text, with no verdict",
  kind: 'critique',
  options: { ...critiqueOptions.shape, json },
  examples: [
    ['call-external < plan.md', 'Have a plan attacked'],
    ['call-external FILE --with pi', 'Pick the reviewer'],
  ],
  run: ({ file = '-', ...options }, context) =>
    presentRun(options, context, async (context) => {
      const input = file === '-' ? { text: await readStdin(context, MAX_CRITIQUE_BYTES) } : { file };
      return startRun('critique', { ...options, ...input }, context);
    }),
});
