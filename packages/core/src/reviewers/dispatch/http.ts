import { BlockList, isIPv4 } from 'node:net';
import { parseJson } from '@adv-review/adapters/common/json';
import type { Env, Exit, FunctionCalls, HttpInvocation } from '@adv-review/adapters/types';
import { createParser } from 'eventsource-parser';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import * as z from 'zod/mini';

const REDIRECTED =
  'The endpoint answered with a redirect, which is never followed. Set the base URL to where it leads.';

export interface Listener {
  /** Names the proxy. */
  env: Env;
  stop: AbortSignal;
  /** With calls, the reply is over. */
  onEvent(event: unknown): FunctionCalls | undefined;
}

export interface Reply extends Exit {
  /** `request` is the one that the endpoint took, which may be plainer than the first. */
  asks?: FunctionCalls & { request: HttpInvocation };
}

/** Streams a request to an OpenAI-compatible endpoint until it ends or `stop` fires. Never throws. */
export async function runHttp(invocation: HttpInvocation, listener: Listener): Promise<Reply> {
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

async function send(url: URL, invocation: HttpInvocation, dispatcher: Dispatcher, listener: Listener): Promise<Reply> {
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

  const ended = (calls?: FunctionCalls): Reply => ({
    exitCode: 0,
    stdout: '',
    stderr: '',
    asks: calls && { ...calls, request: invocation },
  });
  let isFirst = true;
  for await (const data of eventsIn(body)) {
    // A gateway may answer 200 before it has asked the provider, whose rejection is then the first event.
    const plainer = isFirst && invocation.afterRejection(statusCode, data);
    if (plainer) return send(url, plainer, dispatcher, listener);
    isFirst = false;
    const calls = listener.onEvent(parseJson(data, z.unknown()) ?? data.trim());
    if (calls) return ended(calls);
  }
  return ended(listener.onEvent(undefined));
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

function causes(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(causes).join(', ');
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message} ${causes(error.cause)}` : error.message;
}

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** undici reads names in NO_PROXY, but not ranges such as `10.0.0.0/8`. */
function isInRanges(hostname: string, noProxy: string): boolean {
  const ranges = new BlockList();
  for (const [, address = '', bits] of noProxy.matchAll(/([\d.]+)\/(3[0-2]|[12]?\d)\b/g)) {
    if (isIPv4(address)) ranges.addSubnet(address, Number(bits));
  }
  return isIPv4(hostname) && ranges.check(hostname);
}

/** Connects to `url` as the call's own variables say. The process's may be another caller's. */
export function dispatcherFor({ protocol, hostname }: URL, env: Env): Dispatcher {
  const read = (name: string) => (env[name] || env[name.toUpperCase()] || '').trim();
  const names = [...(protocol === 'https:' ? ['https_proxy'] : []), 'http_proxy', 'all_proxy'];
  const named = names.map(read).find(Boolean) ?? '';
  // As curl reads them: the scheme may be left out, and undici's SOCKS always leaves names to the proxy.
  const proxy = named.replace(/^(?!\w+:\/\/|$)/, 'http://').replace(/^socks5h:/, 'socks5:');
  const noProxy = read('no_proxy');
  // A proxy on another machine cannot reach this one's localhost, and would get the code for nothing.
  const isOutOfReach = LOOPBACK.test(hostname) && !(URL.canParse(proxy) && LOOPBACK.test(new URL(proxy).hostname));
  const via = isOutOfReach || isInRanges(hostname, noProxy) ? '' : proxy;
  if (via && !URL.canParse(via)) throw new Error('The proxy that the environment names is not a valid URL.');
  // Most proxies tunnel only to port 443.
  return new EnvHttpProxyAgent({ httpProxy: via, httpsProxy: '', noProxy, proxyTunnel: false });
}
