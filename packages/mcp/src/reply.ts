import {
  asResult,
  clean,
  codeSpan,
  type Diagnosis,
  fenced,
  headline,
  inlineText,
  isSealed,
  type Preview,
  plural,
  type Result,
  renderMarkdown,
  type ToolCheck,
  wasAnswered,
} from '@adv-review/core';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { HINTS, withAdvice } from './advice.ts';
import type { Call } from './call.ts';

/** Whatever `run` comes to, refusals included, has the one shape. `poll` is the tool that waits on. */
export async function replyWith(kind: Result['kind'], call: Call, run: () => Promise<Result>, poll = 'job_status') {
  const result = withAdvice(await asResult(kind, call.context, async () => run()));
  const next = nextStep(result, poll);
  const isBusy = result.errorCode === 'queue-full';
  // Some clients show the model only the text and others only the structure, so each says what to do next.
  return {
    content: [{ type: 'text', text: markdownOf(result, next) }],
    structuredContent: { ...result, ...(next && { next }), ...(isBusy && { retryable: true }) },
    isError: result.status !== 'running' && !wasAnswered(result),
  } satisfies CallToolResult;
}

function nextStep(result: Result, poll: string): string | undefined {
  const { id, status } = result;
  if (status === 'failed' || status === 'cancelled') return undefined;
  if (isSealed(result)) {
    return `Review it yourself as the brief says, then call cross_validate with {"id": "${id}", "findings": [...]}. Write no file.`;
  }
  return status === 'running' ? `Call ${poll} with {"id": "${id}"} until the status is no longer running.` : undefined;
}

function markdownOf(result: Result, next: string | undefined): string {
  const step = next ? [`**Next:** ${next}`] : [];
  if (result.status !== 'running' && !(isSealed(result) && wasAnswered(result))) {
    return [renderMarkdown({ ...result, findingsPath: undefined }, HINTS), ...step].join('\n');
  }
  const { text, detail } = headline(result);
  return [
    `# ${text}: ${detail}`,
    [`Run ${codeSpan(result.id)}: ${result.target}`, ...result.notes].map((line) => `- ${inlineText(line)}`).join('\n'),
    ...step,
    ...(result.brief ? ['## Brief for your own review', clean(result.brief).trim()] : []),
  ].join('\n\n');
}

export async function previewReply({ prompts, ...preview }: Preview): Promise<CallToolResult> {
  const texts = await prompts();
  const head = `# DRY RUN: nothing was sent or reviewed\n\n${plural(preview.calls, 'call')}, about ${preview.tokens} tokens.`;
  return {
    content: [{ type: 'text', text: [head, ...texts.map((text) => fenced(text))].join('\n\n') }],
    structuredContent: { id: '', status: 'dry-run', verdict: null, findings: [], ...preview, prompts: texts },
  };
}

export function renderDiagnosis({ ready, host, chain, state, sandbox, tools }: Diagnosis): string {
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
