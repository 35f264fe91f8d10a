import { QUEUE_FULL } from '@adv-review/core/jobs/queue';
import type { Result } from '@adv-review/core/model/result';
import { isSealed } from '@adv-review/core/model/result';
import { codeSpan, inlineText } from '@adv-review/core/report/escape';
import { wasAnswered } from '@adv-review/core/report/facts';
import { renderMarkdown } from '@adv-review/core/report/markdown';
import { headline } from '@adv-review/core/report/outline';
import { clean } from '@adv-review/core/system/controls';
import { asResult } from '@adv-review/core/workflows/common/results';
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Call } from './call.ts';
import { inToolTerms, reportInToolTerms } from './wording.ts';

/** Whatever `run` comes to, refusals included, has the one shape. `poll` is the tool that waits on. */
export async function replyWith(
  kind: Result['kind'],
  { context }: Call,
  run: () => Promise<Result>,
  poll = 'job_status',
) {
  const result = reworded(await asResult(kind, context, async () => run()));
  const next = nextStep(result, poll);
  // Some clients show the model only the text and others only the structure, so each says what to do next.
  return {
    content: [{ type: 'text', text: markdownOf(result, next) }],
    structuredContent: { ...result, ...(next && { next }), ...(result.error === QUEUE_FULL && { retryable: true }) },
    isError: result.status !== 'running' && !wasAnswered(result),
  } satisfies CallToolResult;
}

function reworded({ error, notes, attempts, ...result }: Result): Result {
  return {
    ...result,
    ...(error && { error: inToolTerms(error) }),
    notes: notes.map(inToolTerms),
    attempts: attempts.map((attempt) => (attempt.fix ? { ...attempt, fix: inToolTerms(attempt.fix) } : attempt)),
  };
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
    const report = renderMarkdown({ ...result, findingsPath: undefined });
    return [reportInToolTerms(report, result.id), ...step].join('\n');
  }
  const { text, detail } = headline(result);
  return [
    `# ${text}: ${detail}`,
    [`Run ${codeSpan(result.id)}: ${result.target}`, ...result.notes].map((line) => `- ${inlineText(line)}`).join('\n'),
    ...step,
    ...(result.brief ? ['## Brief for your own review', clean(result.brief).trim()] : []),
  ].join('\n\n');
}
