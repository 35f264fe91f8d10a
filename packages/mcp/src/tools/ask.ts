import { startRun } from '@adv-review/core/jobs/start';
import type { Context } from '@adv-review/core/model/context';
import * as z from 'zod/mini';
import { callerOf } from '../caller.ts';
import { count, cwd, option, routing, runOutput, toggle, waiting, words } from '../fields.ts';
import { replyWith } from '../reply.ts';
import { enter } from '../roots.ts';
import { startAndWait } from '../start.ts';
import { defineTool } from '../tool.ts';

export const ask = defineTool({
  description: "Put a question to another vendor's model, which can read the project or search the web and X.",
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: {
    text: z.string(),
    ...cwd,
    depth: option(z.enum(['quick', 'standard', 'deep'])),
    session: words('Name of a conversation to open or continue'),
    restart: toggle('Begin that session anew'),
    search: option(z.enum(['web', 'x', 'both'])),
    result: option(z.enum(['digest', 'evidence', 'both']), 'evidence quotes the sources'),
    research: toggle('A deep search that checks its claims'),
    best_of: option(count, 'Answers to pick from, at most 8'),
    background: toggle(),
    ...routing,
    ...waiting,
  },
  output: { ...runOutput, answer: words() },
  run: ({ cwd, best_of: bestOf, wait_seconds, ...rest }, call) =>
    replyWith('ask', call, () => {
      const options = { ...rest, ...callerOf(rest, call), bestOf, background: true };
      const waitSeconds = rest.background ? 0 : wait_seconds;
      const start = (context: Context) => startRun('ask', options, context);
      return startAndWait({ kind: 'ask', waitSeconds, start }, call, enter({ cwd }, call));
    }),
});
