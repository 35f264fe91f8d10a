// Apart from tool-server.ts, so that the MCP library is loaded only once a reviewer connects.
import type { Socket } from 'node:net';
import { SERVER_NAME } from '@adv-review/adapters/common/repository';
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { describeTool, type Toolbox } from './toolbox.ts';

/** Answers one client until its connection closes. */
export function speakMcp(connection: Socket, toolbox: Toolbox, onListed: () => void): void {
  const tools = toolbox.tools.map((tool) => {
    const { parameters, ...named } = describeTool(tool);
    // Codex and Claude make several calls at once only to a tool that is said to be read-only.
    const annotations = { readOnlyHint: tool.isReadOnly };
    return { ...named, inputSchema: { ...parameters, type: 'object' as const }, annotations };
  });
  function createServer() {
    // Not `McpServer`: it would check the input before the tool does, and tell nobody of a listing.
    const server = new Server({ name: SERVER_NAME, version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => {
      onListed();
      return { tools };
    });
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const { text, isError } = await toolbox.call(params.name, params.arguments ?? {}, mcpReq.signal);
      return { content: [{ type: 'text', text }], isError };
    });
    return server;
  }
  // The transport listens for `drain` once for each result that waits to be written.
  connection.setMaxListeners(0);
  serveStdio(createServer, { transport: new StdioServerTransport(connection, connection), onerror: () => {} });
}
