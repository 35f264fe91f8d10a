import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';

/** Codex's events leave out which model answered, a refusal, and how long it waits to retry. Its log has them. */
export const LOG_ENV = { RUST_LOG: 'error,codex_api::sse::responses=trace,codex_core::responses_retry=warn' };

const STREAM_EVENT = /^\S+ TRACE .{0,300}?codex_api::sse::responses: SSE event: (\{.*)/;
const RETRY = /^\S+ +WARN .{0,300}?codex_core::responses_retry: .* delay=([\d.]+)(m?)s\b/;

const StreamEvent = z.object({
  response: lenient(z.object({ model: text })),
  item: lenient(z.object({ content: z.array(z.object({ refusal: text })) })),
});

/** What one line of the log tells. A call over a WebSocket logs only its retries. */
export function readLog(line: string): { model?: string; refusal?: string; retryInMs?: number } {
  const [, delay, milli] = RETRY.exec(line) ?? [];
  if (delay) return { retryInMs: Number(delay) * (milli ? 1 : 1000) };
  const { response, item } = parseJson(STREAM_EVENT.exec(line)?.[1], StreamEvent) ?? {};
  return { model: response?.model, refusal: item?.content.find(({ refusal }) => refusal)?.refusal };
}
