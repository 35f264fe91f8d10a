import { check, checkOptions } from '@adv-review/core';
import { defineCommand, reportOptions } from '../command.ts';
import { presentRun } from '../present.ts';
import { readStdin } from '../stdin.ts';

export default defineCommand({
  usage: 'check [file]',
  summary: 'Is every change reviewed, with nothing open? Calls no model',
  kind: 'check',
  options: { ...checkOptions.shape, ...reportOptions },
  examples: [
    ['check', 'Everything not yet on the trunk'],
    ['check --staged', 'What the next commit will hold'],
  ],
  run: ({ file, ...given }, context) =>
    presentRun(given, context, async (context) =>
      check({ ...given, ...(file === '-' ? { text: await readStdin(context) } : { file }) }, context),
    ),
});
