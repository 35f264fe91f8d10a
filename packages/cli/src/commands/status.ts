import { InputError } from '@adv-review/core/model/context';
import { defineCommand } from '../command.ts';
import { json, text } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const status = defineCommand({
  usage: 'status [id]',
  summary: 'List recent runs, or show how one stands',
  positionals: { id: 'One run' },
  flags: { limit: text('How many to list (default: 20)'), ...json },
  examples: [
    ['status', 'The newest runs, from every folder'],
    ['status RUN --json', 'One run, for a script'],
  ],
  async run({ id, limit = '20', json }, context) {
    if (!/^[1-9]\d*$/.test(limit))
      throw new InputError(`--limit: expected a whole number, got ${JSON.stringify(limit)}.`);
    const { getResult, listRuns } = await import('@adv-review/core/workflows/runs/manage');
    const results = id === undefined ? listRuns(Number(limit), context) : [await getResult({ id }, context)];
    if (json) printJson(id === undefined ? results : results[0]);
    else print((await import('../terminal/runs.ts')).renderRuns(results, process.stdout.columns));
    return 0;
  },
});
