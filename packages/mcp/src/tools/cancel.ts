import { cancelRun } from '@adv-review/core/workflows/runs/manage';
import * as z from 'zod/mini';
import { runOutput } from '../fields.ts';
import { replyWith } from '../reply.ts';
import { requireRun } from '../roots.ts';
import { defineTool } from '../tool.ts';

export const cancel = defineTool({
  description: 'Stop a run.',
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  input: { id: z.string() },
  output: runOutput,
  async run({ id }, call) {
    const reply = await replyWith('review', call, () => {
      requireRun(id, call);
      return cancelRun(id, call.context);
    });
    // Here it is what was asked for.
    return reply.structuredContent.status === 'cancelled' ? { ...reply, isError: false } : reply;
  },
});
