import { asResult, fenced, isSealed, type Preview, plural, type Result, wasAnswered } from '@adv-review/core';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { nextCalls, withAdvice } from './advice.ts';
import type { Call } from './call.ts';
import { renderRun } from './markdown.ts';

/** Whatever `run` comes to, refusals included, has the one shape. `poll` is the tool that waits on. */
export async function replyWith(kind: Result['kind'], call: Call, run: () => Promise<Result>, poll = 'job_status') {
  const result = withAdvice(await asResult(kind, call.context, async () => run()));
  const next = nextStep(result, poll);
  const isBusy = result.errorCode === 'queue-full';
  // Some clients show the model only the text and others only the structure, so each says what to do next.
  return {
    content: [{ type: 'text', text: renderRun(result, next) }],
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
  if (status === 'running') return `Call ${poll} with {"id": "${id}"} until the status is no longer running.`;
  return (status !== 'degraded' && nextCalls(result)) || undefined;
}

export async function previewReply({ prompts, ...preview }: Preview): Promise<CallToolResult> {
  const texts = await prompts();
  const head = `# DRY RUN: nothing was sent or reviewed\n\n${plural(preview.calls, 'call')}, about ${preview.tokens} tokens.`;
  return {
    content: [{ type: 'text', text: [head, ...texts.map((text) => fenced(text))].join('\n\n') }],
    structuredContent: { id: '', status: 'dry-run', verdict: null, findings: [], ...preview, prompts: texts },
  };
}
