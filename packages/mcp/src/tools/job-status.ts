import { getResult } from '@adv-review/core/workflows/runs/manage';
import { cwd, runOutput, waiting, words } from '../fields.ts';
import { replyWith } from '../reply.ts';
import { enter, requireRun } from '../roots.ts';
import { defineTool } from '../tool.ts';

export const jobStatus = defineTool({
  description: 'Wait for a running review or question, and get its result.',
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: { id: words('Default: the newest run in cwd'), ...cwd, ...waiting },
  output: runOutput,
  run: ({ id, cwd, wait_seconds }, call) =>
    replyWith('review', call, () => {
      if (id !== undefined) requireRun(id, call);
      const context = id === undefined ? enter({ cwd }, call) : call.context;
      return getResult({ id, wait: `${call.msLeft(wait_seconds)}ms` }, context);
    }),
});
