import { getResult, listRuns, statusOptions } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';
import { renderRuns } from '../terminal/lists.ts';

export default defineCommand({
  usage: 'status [id]',
  summary: 'List recent runs, or show how one stands',
  options: { ...statusOptions.shape, json },
  examples: [
    ['status', "The newest runs, this repository's first"],
    ['status RUN --json', 'One run, for a script'],
  ],
  async run({ id, limit, json }, context) {
    const results = id === undefined ? listRuns({ limit }, context) : [await getResult({ id }, context)];
    return show(json, id === undefined ? results : results[0], () => renderRuns(results, process.stdout.columns));
  },
});
