import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { validateHostHeader, validateOriginHeader } from '@modelcontextprotocol/server';

export const ENDPOINT = '/mcp';
const BODY_LIMIT = 4 * 2 ** 20;

type Refusal = [status: number, message: string];

const TOO_LARGE: Refusal = [413, 'The body is over 4 MiB. Name a file in place of sending its text.'];

// Digests have one length, so the comparison does not tell the token's.
const hashed = (text: string) => createHash('sha256').update(text).digest();

export const errorBody = (message: string) => ({ jsonrpc: '2.0', error: { code: -32000, message }, id: null });

/** Judged before any of the body is read. */
export function checkHeaders({ headers, url }: IncomingMessage, token: string, names: string[]): Refusal | undefined {
  for (const check of [validateHostHeader(headers.host, names), validateOriginHeader(headers.origin, names)]) {
    if (!check.ok) return [403, `${check.message}. The server accepts more names with --allow-host.`];
  }
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (!timingSafeEqual(hashed(given), hashed(token))) return [401, 'Send the header: Authorization: Bearer TOKEN'];
  if (url?.split('?')[0] !== ENDPOINT) return [404, `The endpoint is ${ENDPOINT}.`];
  return Number(headers['content-length']) > BODY_LIMIT ? TOO_LARGE : undefined;
}

/** Undefined for a body past the limit. The SDK's own limit resets the connection, and the client never learns why. */
export async function readBody(request: IncomingMessage, response: ServerResponse): Promise<Buffer[] | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > BODY_LIMIT) break;
    chunks.push(chunk);
  }
  if (size <= BODY_LIMIT) return chunks;
  refuse(request, response, TOO_LARGE);
  return undefined;
}

/** Answers at once, but ends only when the client has: one that is cut off while it sends reads no answer. */
export function refuse(request: IncomingMessage, response: ServerResponse, [status, message]: Refusal): void {
  const body = JSON.stringify(errorBody(message));
  response.writeHead(status, {
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(body),
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  });
  response.write(body);
  request.once('end', () => response.end()).resume();
}
