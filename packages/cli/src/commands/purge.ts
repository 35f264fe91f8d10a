import { defineCommand } from '../command.ts';
import { json, text } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const purge = defineCommand({
  usage: 'purge',
  summary: 'Delete stored runs, findings and dismissals',
  flags: { 'older-than': text('Only what is older than this, such as 7d'), ...json },
  examples: [
    ['purge', 'Everything but the runs that are still going'],
    ['purge --older-than 7d', 'Keep the last week'],
  ],
  async run(flags, context) {
    const { plural } = await import('@adv-review/core/system/units');
    const { removed, running } = (await import('@adv-review/core/workflows/runs/manage')).purge(
      flags['older-than'],
      context,
    );
    if (flags.json) printJson({ removed, running });
    else
      print(
        `Removed ${plural(removed.length, 'run')}.${running.length ? ` Still running, so kept: ${running.join(', ')}.` : ''}`,
      );
    return 0;
  },
});
