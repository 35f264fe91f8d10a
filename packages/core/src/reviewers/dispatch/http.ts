import type { Env, Exit, HttpInvocation } from '@adv-review/adapters/types';
import { createParser } from 'eventsource-parser';
import { type Dispatcher, request } from 'undici';
import { dispatcherFor } from './proxy.ts';

const REDIRECTED =
  'The endpoint answered with a redirect, which is never followed. Set the base URL to where it leads.';

interface Listener {
  /** Names the proxy. */
  env: Env;
  stop: AbortSignal;
  onEvent(event: unknown): void;
}

/** Streams a request to an OpenAI-compatible endpoint until it ends or `stop` fires. Never throws. */
export async function runHttp(invocation: HttpInvocation, listener: Listener): Promise<Exit> {
  let dispatcher: Dispatcher | undefined;
  try {
    const url = new URL(invocation.baseUrl);
    url.pathname = url.pathname.replace(/\/$/, '') + invocation.path;
    dispatcher = dispatcherFor(url, listener.env);
    return await send(url, invocation, dispatcher, listener);
  } catch (error) {
    return { exitCode: null, stdout: '', stderr: causes(error) };
  } finally {
    await dispatcher?.destroy();
  }
}

async function send(url: URL, invocation: HttpInvocation, dispatcher: Dispatcher, listener: Listener): Promise<Exit> {
  const { statusCode, headers, body } = await request(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'user-agent': 'adv-review', ...invocation.headers },
    body: JSON.stringify(invocation.body),
    dispatcher,
    signal: listener.stop,
    // A model may think in silence for longer than undici's five minutes. The call has a deadline of its own.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  if (statusCode >= 300) {
    const stderr = statusCode < 400 ? REDIRECTED : await body.text();
    const plainer = invocation.afterRejection(statusCode, stderr);
    return plainer ? send(url, plainer, dispatcher, listener) : { exitCode: statusCode, stdout: '', stderr, headers };
  }

  let isFirst = true;
  for await (const data of eventsIn(body)) {
    // A gateway may answer 200 before it has asked the provider, whose rejection is then the first event.
    const plainer = isFirst && invocation.afterRejection(statusCode, data);
    if (plainer) return send(url, plainer, dispatcher, listener);
    isFirst = false;
    listener.onEvent(parseEvent(data));
  }
  return { exitCode: 0, stdout: '', stderr: '' };
}

/** The data of each server-sent event. A reply that was not streamed is one event. */
async function* eventsIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const events: string[] = [];
  let unstreamed: string | undefined = '';
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  const decoder = new TextDecoder();
  for await (const bytes of chunks) {
    const chunk = decoder.decode(bytes, { stream: true });
    parser.feed(chunk);
    unstreamed = unstreamed === undefined || events.length > 0 ? undefined : unstreamed + chunk;
    yield* events.splice(0);
  }
  // Some servers leave the blank line off their last event.
  parser.feed('\n\n');
  yield* events.length === 0 && unstreamed ? [unstreamed] : events;
}

function parseEvent(data: string): unknown {
  try {
    return JSON.parse(data);
  } catch {
    return data.trim();
  }
}

function causes(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(causes).join(', ');
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message} ${causes(error.cause)}` : error.message;
}
