import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Json } from '../model/types.ts';

export interface Request {
  method: string;
  host: string;
  /** Without the query, and without an Enterprise host's prefix. */
  path: string;
  token?: string;
  body: Json;
}

export interface Answer {
  status: number;
  body: Json;
  headers?: Record<string, string>;
}

export const refuse = (status: number, message: string, ...errors: Json[]): Answer => ({
  status,
  body: { message, ...(errors.length > 0 && { errors }), documentation_url: 'https://docs.github.com/rest' },
});

export const RATE_LIMITED: Answer = {
  ...refuse(403, 'API rate limit exceeded for user ID 1.'),
  headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '2000000000' },
};

/** Serves `answer` on a Unix socket, where gh's `http_unix_socket` sends every request. Arrays are paged. */
export async function serve(socket: string, answer: (request: Request) => Answer): Promise<void> {
  const server = createServer(async (incoming, response) => {
    const { method = '', headers } = incoming;
    const url = new URL(incoming.url ?? '', `https://${headers.host}`);
    const path = url.pathname.replace(/^\/api(\/v3)?/, '');
    const body = method === 'GET' ? undefined : await json(incoming);
    const whole = answer({ method, host: url.host, path, token: headers.authorization?.split(' ')[1], body });
    const paged = Array.isArray(whole.body) ? pageOf(whole, url) : whole;
    response.writeHead(paged.status, { 'content-type': 'application/json; charset=utf-8', ...paged.headers });
    response.end(JSON.stringify(paged.body));
  });
  await new Promise<void>((resolve) => server.listen(socket, resolve).unref());
}

function pageOf({ status, body }: Answer, url: URL): Answer {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  url.searchParams.set('page', String(page + 1));
  const headers = page * size < body.length ? { link: `<${url}>; rel="next"` } : undefined;
  return { status, headers, body: body.slice((page - 1) * size, page * size) };
}
