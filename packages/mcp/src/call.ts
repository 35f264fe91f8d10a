import { type Context, InputError } from '@adv-review/core/model/context';
import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';
import { relayProgress } from './progress.ts';
import type { Site } from './server.ts';
import { inToolTerms } from './wording.ts';

export const DEFAULT_WAIT_SECONDS = 25;
/** Clients give a call up after a minute, many of them whatever progress it reports. */
export const LONGEST_WAIT_SECONDS = 50;

/** One request to a tool. */
export interface Call {
  site: Site;
  /** Its signal aborts when the client cancels or leaves. */
  context: Context;
  /** What is left of `wait_seconds`, counted from the request's arrival. */
  msLeft(waitSeconds: number | undefined): number;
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
  try {
    return await run({
      site,
      context: { ...site.context, client, signal, onProgress },
      msLeft: (seconds = DEFAULT_WAIT_SECONDS) =>
        Math.max(0, Math.ceil(arrived + Math.min(seconds, LONGEST_WAIT_SECONDS) * 1000 - Date.now())),
    });
  } catch (error) {
    throw error instanceof InputError ? new InputError(inToolTerms(error.message)) : error;
  } finally {
    stop();
  }
}
