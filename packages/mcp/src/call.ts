import { type Context, InputError, oneLine, type Progress, progressText } from '@adv-review/core';
import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';
import { explain } from './advice.ts';

export const DEFAULT_WAIT_SECONDS = 25;
/** Clients give a call up after a minute, many of them whatever progress it reports. */
export const LONGEST_WAIT_SECONDS = 50;
// Clients restart their timeout on each notification, and a model can think for minutes in silence.
const HEARTBEAT_MS = 10_000;

export interface ServeOptions {
  /** The host of every call that names none. */
  host?: string;
  /** The folders that calls may reach. */
  roots?: string[];
  /** For the person who runs the server. */
  log(line: string): void;
}

/** What every call to one server shares. */
export interface Site extends ServeOptions {
  /** Its signal ends the server. */
  context: Context;
  /** The caller is not our parent process. */
  remote: boolean;
}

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
    throw error instanceof InputError ? new InputError(explain(error.message, error.code, error.facts)) : error;
  } finally {
    stop();
  }
}

function relayProgress({ mcpReq }: ServerContext): { onProgress?(progress: Progress): void; stop(): void } {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { stop() {} };
  let progress = 0;
  let message = 'Working';
  let isAnswered = false;
  const send = () => {
    // A run that is slow to start outlasts its call.
    if (isAnswered) return;
    heartbeat.refresh();
    const params = { progressToken, progress: ++progress, message };
    // The client may have gone.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  return {
    onProgress(event) {
      message = oneLine(`${'lane' in event && event.lane ? `[${event.lane}] ` : ''}${progressText(event)}`);
      send();
    },
    stop() {
      isAnswered = true;
      clearInterval(heartbeat);
    },
  };
}
