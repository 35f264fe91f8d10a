import { type Context, InputError } from '@adv-review/core/context';
import { type CallToolResult, SdkError, SdkErrorCode, type ServerContext } from '@modelcontextprotocol/server';
import { relayProgress } from './progress.ts';
import type { Site } from './server.ts';
import { inToolTerms } from './wording.ts';

// Well inside the minute after which many clients give a call up.
const DEFAULT_WAIT_SECONDS = 25;

/** One request to a tool. */
export interface Call {
  site: Site;
  /** Its signal aborts when the client cancels or leaves. */
  context: Context;
  /** The client cancelled, and did not merely leave. */
  wasCancelled(): boolean;
  /** What is left of `wait_seconds`, counted from the request's arrival. */
  waitLeft(seconds: number | undefined): string;
}

export async function answerCall(
  site: Site,
  client: string | undefined,
  request: ServerContext,
  run: (call: Call) => Promise<CallToolResult>,
): Promise<CallToolResult> {
  const arrived = Date.now();
  const { signal } = request.mcpReq;
  const { onProgress, stop } = relayProgress(request);
  const hungUp = () => signal.reason instanceof SdkError && signal.reason.code === SdkErrorCode.ConnectionClosed;
  try {
    return await run({
      site,
      context: { ...site.context, client, signal, onProgress },
      wasCancelled: () => signal.aborted && !site.context.signal?.aborted && (site.hangUpCancels || !hungUp()),
      waitLeft: (seconds = DEFAULT_WAIT_SECONDS) =>
        `${Math.max(0, Math.ceil(arrived + seconds * 1000 - Date.now()))}ms`,
    });
  } catch (error) {
    throw error instanceof InputError ? new InputError(inToolTerms(error.message)) : error;
  } finally {
    stop();
  }
}
