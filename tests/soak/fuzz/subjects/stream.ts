// Server-sent events, from a server on loopback.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { HttpInvocation } from '@adv-review/adapters/types';
import { runHttp } from '@adv-review/core/reviewers/dispatch/http';
import fc from 'fast-check';
import { holds, soupOf, staysLinear } from '../check.ts';

let chunks: Buffer[] = [];
const server = createServer(async (_request, response) => {
  for (const chunk of chunks) await nextTurn(response.write(chunk));
  response.end();
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const request: HttpInvocation = {
  kind: 'http',
  baseUrl,
  path: '/responses',
  apiKey: undefined,
  headers: {},
  body: {},
  afterRejection: () => undefined,
  continuedWith: () => request,
};

async function eventsOf(text: string, size = 1000) {
  const bytes = Buffer.from(text);
  chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const events: unknown[] = [];
  const { exitCode } = await runHttp(request, {
    env: {},
    stop: new AbortController().signal,
    onEvent: (event) => void events.push(event),
  });
  assert.equal(exitCode, 0);
  return events.slice(0, -1);
}

const PIECES = [...'\n\r :{}"é😀\uFEFF', '\r\n', '\n\n', 'data:', 'data: ', 'event: ', 'retry: ', '[DONE]', '{"a":1}'];
const size = fc.integer({ min: 1, max: 40 });
const stream = fc.record({
  sent: fc.array(
    soupOf(PIECES, 4).map((text) => ({ text })),
    { minLength: 1, maxLength: 3 },
  ),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  start: fc.constantFrom('', '\uFEFF', ': waiting\n\n'),
  lastEnds: fc.nat(2),
  size,
});
await holds(
  'every event arrives, however lines end and bytes are split',
  stream,
  async ({ sent, end, start, lastEnds, size }) => {
    const text = sent.map((event) => `event: a${end}data: ${JSON.stringify(event)}`).join(end + end);
    assert.deepEqual(await eventsOf(start + text + end.repeat(lastEnds), size), sent);
  },
  0.05,
);
await holds(
  'any bytes give the same events, however they are split',
  fc.tuple(soupOf(PIECES, 12), size),
  async ([text, size]) => {
    assert.deepEqual(await eventsOf(text, size), await eventsOf(text));
  },
  0.03,
);
await staysLinear('reading a stream', PIECES, eventsOf);
server.close();
