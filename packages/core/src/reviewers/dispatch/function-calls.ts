import { setTimeout as sleep } from 'node:timers/promises';
import { failure } from '@adv-review/adapters/common/failures';
import type { Env, Exit, HttpInvocation, Reader } from '@adv-review/adapters/types';
import { isPassing } from '../installation/outcomes.ts';
import { type Listener, runHttp } from './http.ts';
import type { Supervisor } from './supervisor.ts';
import { type Toolbox, wouldNotAnswer } from './toolbox.ts';

// Each request sends everything again, so a model that makes one call a turn is stopped sooner than the toolbox would.
const MOST_REQUESTS = 40;
const RETRIES = 2;
const RETRY_PAUSE_MS = 500;

interface Parties {
  env: Env;
  reader: Reader;
  supervisor: Supervisor;
  toolbox: Toolbox | undefined;
}

/** Makes a call over HTTP: one request, and another each time that the model asks for tools. Never throws. */
export async function runRequests(first: HttpInvocation, { env, reader, supervisor, toolbox }: Parties): Promise<Exit> {
  const { stop, onSignal } = supervisor;
  const listener: Listener = {
    env,
    stop,
    onEvent(event) {
      const signal = reader.event(event);
      if (signal?.kind === 'calls') return signal;
      if (signal?.kind !== 'ready') onSignal(signal);
      return undefined;
    },
  };

  /** The chain would retry from the start, and pay again for all that the model has read. */
  async function sendPatiently(request: HttpInvocation, retries = RETRIES) {
    const reply = await runHttp(request, listener);
    const fault = reply.exitCode && retries > 0 ? reader.end(reply) : undefined;
    if (fault?.kind !== 'failure' || !isPassing(fault)) return reply;
    onSignal({ kind: 'trouble', failure: fault });
    const pause = Math.max(RETRY_PAUSE_MS, (fault.resetAt ?? 0) - Date.now());
    await sleep(pause, undefined, { signal: stop }).catch(() => {});
    return sendPatiently(request, retries - 1);
  }

  let reply = await runHttp(first, listener);
  for (let sent = 1, isLast = false; reply.asks; sent++) {
    if (!toolbox || isLast) {
      onSignal(toolbox ? wouldNotAnswer() : failure('invalid', 'The model asked for a tool, and was given none.'));
      break;
    }
    const { calls, messagesWith, request } = reply.asks;
    const results = await Promise.all(calls.map(({ name, input }) => toolbox.call(name, input)));
    isLast = toolbox.isSpent || sent + 1 >= MOST_REQUESTS;
    reply = await sendPatiently(request.continuedWith(messagesWith(results.map(({ text }) => text)), isLast));
  }
  return reply;
}
