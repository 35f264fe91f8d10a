import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { basename, join } from 'node:path';
import { failure } from '@adv-review/adapters/common/failures';
import type { Ending, Env, Failure, Repository } from '@adv-review/adapters/types';
import { type Scratch, withScratch } from '../../system/scratch.ts';
import type { Toolbox } from './toolbox.ts';

// What a reviewer starts as its MCP server. It ends with either side, so it outlives neither the reviewer nor us.
const BRIDGE = [
  "const socket = require('node:net').connect(process.argv[1])",
  'process.stdin.pipe(socket).pipe(process.stdout)',
  "socket.on('close', () => process.exit())",
].join(';');

// macOS allows 103 bytes and Linux 107. Node cuts a longer path short, and so would listen outside the private folder.
const LONGEST_SOCKET_PATH = 100;
const SOCKET_NAME = 'tools';

// A tool closes its servers just after its last words, and the two can reach us in either order.
const CLOSE_NOTICED_AFTER_MS = 50;

interface ToolServer {
  kind: 'server';
  /** Why the reviewer does not have the tools at this moment. Undefined when it does. */
  whyUnreached(): string | undefined;
  close(): void;
}

export const bridgeTo = (socket: string): Repository['server'] => ({
  command: process.execPath,
  args: ['-e', BRIDGE, socket],
});

const notServed = ({ message }: Error) => failure('no-tools', `The repository tools could not be served. ${message}`);

/** Finds a place for a socket that only this user can open. `folder` is private, and its owner removes it. */
export function withSocketPath(folder: string, env: Env, use: (socket: string) => Promise<Ending>): Promise<Ending> {
  // Another user can open a named pipe only for reading, and ours says nothing unasked.
  if (process.platform === 'win32') return use(`\\\\.\\pipe\\adv-review-${randomUUID()}`);
  const socket = join(folder, SOCKET_NAME);
  if (Buffer.byteLength(socket) <= LONGEST_SOCKET_PATH) return use(socket);
  let used: Promise<Ending> | undefined;
  const useIn = ({ path }: Scratch) => {
    used = use(join(path, SOCKET_NAME));
    return used;
  };
  return withScratch(env, useIn, join('/tmp', basename(folder))).catch((error) => used ?? notServed(error));
}

/** A host's sandbox may forbid sockets, which is a `no-tools` failure. */
export async function serveTools(toolbox: Toolbox, socket: string): Promise<ToolServer | Failure> {
  const open = new Set<Socket>();
  let isListed = false;
  const server = createServer(async (connection) => {
    open.add(connection);
    connection.on('error', () => {});
    connection.on('close', () => setTimeout(() => open.delete(connection), CLOSE_NOTICED_AFTER_MS).unref());
    const { speakMcp } = await import('./mcp.ts');
    speakMcp(connection, toolbox, () => {
      isListed = true;
    });
  });
  try {
    await once(server.listen(socket), 'listening');
  } catch (error) {
    return notServed(error as Error);
  }
  return {
    kind: 'server',
    whyUnreached() {
      if (!isListed) return 'It did not load the repository tools: a policy may forbid them, or it is too old.';
      return open.size === 0 ? 'It lost its connection to the repository tools.' : undefined;
    },
    close() {
      for (const connection of open) connection.destroy();
      server.close();
    },
  };
}
