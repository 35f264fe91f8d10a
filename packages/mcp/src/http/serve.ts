import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { Readable } from 'node:stream';
import { type Context, InputError } from '@adv-review/core';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, isLegacyRequest, localhostAllowedHostnames } from '@modelcontextprotocol/server';
import type { ServeOptions, Site } from '../call.ts';
import { withoutHostTraces } from '../caller.ts';
import { rootsOf } from '../roots.ts';
import { createServer } from '../server.ts';
import { checkHeaders, ENDPOINT, readBody, refuse } from './guard.ts';
import { createSessions } from './sessions.ts';

export const TOKEN_VARIABLE = 'ADVERSARIAL_REVIEW_HTTP_TOKEN';
const SHORTEST_PUBLIC_TOKEN = 16;

interface HttpOptions extends ServeOptions {
  token?: string;
  /** 0 takes any free one. */
  port: number;
  bind?: string;
  /** What a Host or Origin header may name, besides loopback and `bind`. */
  allowedHosts?: string[];
}

const inUrl = (address: string) => (isIPv6(address) ? `[${address}]` : address);

/** Serves until the context's signal aborts. Its runs go on. */
export async function serveOverHttp(options: HttpOptions, context: Context): Promise<void> {
  const { port, bind = '127.0.0.1', allowedHosts = [], host, log } = options;
  if (!bind) throw new InputError('--bind: expected an address such as 127.0.0.1.');
  const token = checkedToken(options.token?.trim() ?? '', bind);
  const names = [...localhostAllowedHostnames(), ...[bind, ...allowedHosts].map(inUrl)];
  const roots = rootsOf(options.roots ?? ['.'], context);
  const site: Site = { host, log, roots, remote: true, context: { ...context, env: withoutHostTraces(context.env) } };

  const sessions = createSessions(site);
  const modern = createMcpHandler(() => createServer(site), { legacy: 'reject' });
  const handle = toNodeHandler(
    { fetch: async (request) => ((await isLegacyRequest(request)) ? sessions : modern).fetch(request) },
    { onerror: ({ message }) => log(message) },
  );
  const server = createHttpServer(async (request, response) => {
    const refusal = checkHeaders(request, token, names);
    if (refusal) return refuse(request, response, refusal);
    try {
      const { method, url, headers } = request;
      const body = await readBody(request, response);
      if (body) await handle(Object.assign(Readable.from(body), { method, url, headers }), response);
    } catch {
      // The client left in the middle of its request.
      response.destroy();
    }
  });

  await once(server.listen(port, bind), 'listening').catch(({ code }) => {
    throw new InputError(`Cannot listen on ${inUrl(bind)}:${port} (${code}). Choose another --port or --bind.`);
  });
  log(`Serving http://${inUrl(bind)}:${(server.address() as AddressInfo).port}${ENDPOINT} for ${roots.join(', ')}`);
  if (!context.signal?.aborted) await new Promise((resolve) => context.signal?.addEventListener('abort', resolve));
  server.close().closeAllConnections();
  await Promise.all([sessions.close(), modern.close()]);
}

function checkedToken(token: string, bind: string): string {
  if (!token) throw new InputError(`--http needs a bearer token. Set ${TOKEN_VARIABLE} to a long random value.`);
  if (/[^ -~]/.test(token)) throw new InputError(`${TOKEN_VARIABLE} must be printable ASCII, to fit in a header.`);
  if (token.length < SHORTEST_PUBLIC_TOKEN && !localhostAllowedHostnames().includes(inUrl(bind))) {
    throw new InputError(`Beyond loopback, ${TOKEN_VARIABLE} needs at least ${SHORTEST_PUBLIC_TOKEN} characters.`);
  }
  return token;
}
