import { randomUUID } from 'node:crypto';
import { WebStandardStreamableHTTPServerTransport as Transport } from '@modelcontextprotocol/server';
import type { Site } from '../call.ts';
import { createServer } from '../server.ts';
import { errorBody } from './guard.ts';

// Few clients end their sessions. One that has been dropped opens another.
const MOST_SESSIONS = 256;

/** Serves the protocol's 2025 revisions, in which only a session carries the client's name and its cancellations. */
export function createSessions(site: Site) {
  /** The least recently used first. */
  const sessions = new Map<string, Transport>();

  async function open(): Promise<Transport> {
    const transport: Transport = new Transport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized(id) {
        if (sessions.set(id, transport).size > MOST_SESSIONS) sessions.values().next().value?.close();
      },
    });
    transport.onclose = () => sessions.delete(transport.sessionId ?? '');
    await createServer(site).connect(transport);
    return transport;
  }

  return {
    async fetch(request: Request): Promise<Response> {
      const id = request.headers.get('mcp-session-id');
      if (id === null) return (await open()).handleRequest(request);
      const transport = sessions.get(id);
      if (!transport) return Response.json(errorBody('This session has ended. Initialize again.'), { status: 404 });
      sessions.delete(id);
      sessions.set(id, transport);
      return transport.handleRequest(request);
    },
    close: () => Promise.all([...sessions.values()].map((transport) => transport.close())),
  };
}
