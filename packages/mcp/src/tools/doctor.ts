import { codeSpan, inlineText } from '@adv-review/core/report/escape';
import { type Diagnosis, doctor as diagnose } from '@adv-review/core/workflows/doctor/doctor';
import type { ToolCheck } from '@adv-review/core/workflows/doctor/tool';
import * as z from 'zod/mini';
import { LONGEST_WAIT_SECONDS } from '../call.ts';
import { callerOf } from '../caller.ts';
import { routing, toggle } from '../fields.ts';
import { defineTool } from '../tool.ts';

/** Leaves time for the probes that come before a live call. */
const LIVE_SECONDS = LONGEST_WAIT_SECONDS - 10;

export const doctor = defineTool({
  description: 'Which reviewers work here, and how to fix the rest.',
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: {
    live: toggle('Make a tiny real call to each'),
    host: routing.host,
    author: routing.author,
    with: routing.with,
  },
  output: { ready: z.boolean(), host: z.string(), chain: z.array(z.string()) },
  async run(options, call) {
    const diagnosis = await diagnose({ ...options, ...callerOf(options, call), timeout: LIVE_SECONDS }, call.context);
    return { content: [{ type: 'text', text: markdownOf(diagnosis) }], structuredContent: { ...diagnosis } };
  },
});

function markdownOf({ ready, host, chain, state, sandbox, tools }: Diagnosis): string {
  return [
    ready ? '# READY\n' : '# NOT READY: no reviewer can answer\n',
    `- **Host:** ${host}`,
    `- **Order:** ${chain.join(', ') || 'nobody'}`,
    ...(state.writable ? [] : [`- **State:** ${codeSpan(state.path)} cannot be written, so no run can start`]),
    ...(sandbox ? [`- **Sandbox:** ${inlineText(`${sandbox.message} ${sandbox.fix}`)}`] : []),
    ...tools.flatMap(toolLines),
  ].join('\n');
}

function toolLines({ reviewer, state, version, models, live, fixes }: ToolCheck): string[] {
  const facts = [state, version, ...models.map(({ id }) => id), live && `live call: ${live.outcome}`, live?.message];
  return [
    `- **${reviewer}:** ${inlineText(facts.filter(Boolean).join(', '))}`,
    ...fixes.map((fix) => `  - **Fix, for the user:** ${inlineText(fix)}`),
  ];
}
