import type { Context } from '@adv-review/core';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { ServeOptions } from './call.ts';
import { rootsOf } from './roots.ts';
import { createServer } from './server.ts';

/** Serves one client, and returns when it has gone or the signal aborts. Its runs go on. */
export function serveOverStdio({ roots, ...options }: ServeOptions, context: Context): Promise<void> {
  const site = { ...options, context, roots: roots && rootsOf(roots, context), remote: false };
  return new Promise((resolve) => {
    // `serveStdio` keeps `onclose` for itself. The streams are named since the SDK's defaults do not survive bundling.
    const transport = new (class extends StdioServerTransport {
      override close = () => super.close().then(resolve);
    })(process.stdin, process.stdout);
    const server = serveStdio(() => createServer(site), { transport, onerror: ({ message }) => options.log(message) });
    context.signal?.addEventListener('abort', () => server.close());
  });
}
