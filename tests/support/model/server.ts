import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, Server } from 'node:net';
import type { Duplex } from 'node:stream';
import { chatStream } from './chat.ts';
import { geminiStream } from './gemini.ts';
import { messagesStream } from './messages.ts';
import { apiAt, readRequest } from './request.ts';
import { responsesStream } from './responses.ts';
import { composeTurn } from './turn.ts';
import type { Json, ModelRequest, Script, Step } from './types.ts';

export interface ScriptedModel {
  /** Claude and Gemini take this as it is; the others want `/v1` after it. */
  url: string;
  /** May be replaced between runs. */
  script: Script;
  /** Every model call, the side calls too. */
  requests: ModelRequest[];
  /** The calls that the script answered. */
  readonly calls: ModelRequest[];
  /** Everything else that arrived, as `METHOD target`. */
  otherRequests: string[];
  /** From here on, each connection is dropped at once. */
  reset(): void;
  /** From here on, connections are refused. */
  refuse(): Promise<void>;
  close(): void;
}

const STREAMS = { responses: responsesStream, messages: messagesStream, chat: chatStream, gemini: geminiStream };

const TYPICAL_ERRORS: Record<number, [type: string, code: string, message: string]> = {
  401: ['authentication_error', 'invalid_api_key', 'Incorrect API key provided'],
  403: ['permission_error', 'permission_denied', 'This account may not do that'],
  404: ['not_found_error', 'model_not_found', 'The model does not exist'],
  429: ['rate_limit_error', 'rate_limit_exceeded', 'Rate limit reached'],
  500: ['api_error', 'server_error', 'Internal server error'],
};

/** A stand-in for a provider, on loopback. As a proxy it refuses every tunnel, and notes what was asked for. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const server = createServer((incoming, response) => {
    serve(model, incoming, response).catch((error) =>
      fail(response, { status: 400, body: { error: { message: `The script failed: ${error.stack}` } } }),
    );
  });
  const turnAway = (statusLine: string) => (incoming: IncomingMessage, socket: Duplex) => {
    model.otherRequests.push(`${incoming.method} ${incoming.url}`);
    socket.on('error', () => {});
    socket.end(`HTTP/1.1 ${statusLine}\r\nContent-Length: 0\r\n\r\n`);
  };
  server.on('connect', turnAway('403 Forbidden'));
  // This status makes Codex give up its WebSocket without a retry.
  server.on('upgrade', turnAway('426 Upgrade Required'));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const model: ScriptedModel = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script,
    requests: [],
    get calls() {
      return model.requests.filter((request) => !request.side);
    },
    otherRequests: [],
    reset: () => void server.on('connection', (socket) => socket.destroy()),
    async refuse() {
      server.closeAllConnections();
      // An open connection keeps the port from being given to another test's server.
      const keeper = connect((server.address() as AddressInfo).port, '127.0.0.1');
      keeper.on('error', () => {}).unref();
      const [[accepted]] = await Promise.all([once(server, 'connection'), once(keeper, 'connect')]);
      accepted.unref();
      // The HTTP server's own `close` would drop it as idle.
      Server.prototype.close.call(server);
    },
    close: () => server.close().closeAllConnections(),
  };
  return model;
}

async function serve(model: ScriptedModel, incoming: IncomingMessage, response: ServerResponse) {
  const path = `${incoming.url}`.replace(/\?.*/, '');
  const api = incoming.method === 'POST' ? apiAt(path) : undefined;
  if (!api) {
    model.otherRequests.push(`${incoming.method} ${path}`);
    return path.endsWith('/models')
      ? json(response, 200, { object: 'list', data: [] })
      : fail(response, { status: 404 });
  }
  const request = await readRequest(incoming, api, path);
  model.requests.push(request);
  const script = request.side ? { text: 'Noted.' } : model.script;
  const steps = [typeof script === 'function' ? await script(request) : script].flat();
  const manner: Step = Object.assign({}, ...steps);
  if (manner.silent) return;
  if (manner.status) return fail(response, manner);
  // Only Claude asks without streaming, to retry a stream that broke. That breaks too.
  if (!request.body.stream) return response.destroy();

  const { content, closing } = manner.events
    ? { content: manner.events, closing: [] }
    : STREAMS[api](composeTurn(steps, request));
  response.writeHead(200, { 'content-type': 'text/event-stream', ...manner.headers });
  response.write(content.map(serverEvent).join(''));
  // The pause lets the client read the content before it sees the reset.
  if (manner.cut) setTimeout(() => response.destroy(), 100);
  else if (!manner.stall) response.end(closing.map(serverEvent).join(''));
}

function serverEvent(event: Json): string {
  if (typeof event === 'string') return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}

function fail(response: ServerResponse, { status = 500, body, headers }: Step) {
  const [type, code, message] = TYPICAL_ERRORS[status] ?? ['api_error', 'error', `Status ${status}`];
  json(response, status, body ?? { type: 'error', error: { type, code, message } }, headers);
}

function json(response: ServerResponse, status: number, body: Json, headers?: Step['headers']) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}
