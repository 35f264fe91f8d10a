import { startRun } from '@adv-review/core/jobs/start';
import type { Context } from '@adv-review/core/model/context';
import { fenced } from '@adv-review/core/report/escape';
import { plural } from '@adv-review/core/system/units';
import type { ReviewOptions } from '@adv-review/core/workflows/review/options';
import { previewReview } from '@adv-review/core/workflows/review/preview';
import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';
import { callerOf } from '../caller.ts';
import { count, cwd, option, reviewOutput, routing, runOutput, toggle, waiting, words } from '../fields.ts';
import { replyWith } from '../reply.ts';
import { enter } from '../roots.ts';
import { startAndWait } from '../start.ts';
import { defineTool } from '../tool.ts';

export const review = defineTool({
  description:
    "Adversarial review of code or a plan by another vendor's model. Give at most one of file, text, uncommitted, " +
    'staged, base, commit, pr; the default is all work not on the trunk. Only the verdict SHIP or PROCEED is a pass.',
  // It writes nothing but its own record of the run. Without this hint, `codex exec` refuses the call.
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: {
    ...cwd,
    file: words(),
    text: words('A plan, prompt or diff'),
    uncommitted: toggle(),
    staged: toggle(),
    base: words('Git ref'),
    commit: words('REV or A..B'),
    pr: option(z.union([z.string(), count])),
    path: option(z.array(z.string()), 'Only these globs'),
    against: words('Spec file that the change should carry out'),
    focus: words('What to weigh most'),
    stance: option(z.enum(['adversarial', 'standard'])),
    artifact: option(z.enum(['plan', 'code', 'prompt'])),
    blind: toggle('Get a brief now, review it yourself too, then call cross_validate'),
    panel: option(z.union([count, z.literal('all')]), 'Number of vendors'),
    followup: words('What was fixed. Continues the last round'),
    restart: toggle('With followup: a new conversation'),
    fresh: toggle('Ignore a stored review'),
    max_calls: option(count),
    dry_run: toggle('Only show the prompts'),
    background: toggle(),
    ...routing,
    ...waiting,
  },
  output: { ...reviewOutput, status: z.enum([...runOutput.status.options, 'dry-run']) },
  async run({ cwd, max_calls: maxCalls, dry_run, wait_seconds, ...rest }, call) {
    const prepare = () => [{ ...rest, ...callerOf(rest, call), maxCalls }, enter({ ...rest, cwd }, call)] as const;
    if (dry_run) return dryRun(...prepare());
    return replyWith('review', call, () => {
      const [options, context] = prepare();
      const waitSeconds = options.blind || options.background ? 0 : wait_seconds;
      const start = (context: Context) => startRun('review', { ...options, background: true }, context);
      return startAndWait({ kind: 'review', waitSeconds, start }, call, context);
    });
  },
});

async function dryRun(options: ReviewOptions, context: Context): Promise<CallToolResult> {
  const { prompts, ...preview } = await previewReview(options, context);
  const texts = await prompts();
  const head = `# DRY RUN: nothing was sent or reviewed\n\n${plural(preview.calls, 'call')}, about ${preview.tokens} tokens.`;
  return {
    content: [{ type: 'text', text: [head, ...texts.map((text) => fenced(text))].join('\n\n') }],
    structuredContent: { id: '', status: 'dry-run', verdict: null, findings: [], ...preview, prompts: texts },
  };
}
