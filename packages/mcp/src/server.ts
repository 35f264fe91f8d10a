import { CLIENT_INFO_META_KEY, type Implementation, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { version } from '../../../package.json';
import { answerCall, type Site } from './call.ts';
import { namesOn } from './roots.ts';
import { TOOLS } from './tools.ts';

export function createServer(site: Site): McpServer {
  const server = new McpServer({ name: 'adv-review', version }, { capabilities: { tools: { listChanged: false } } });
  // The 2026 protocol names the client in each request, and earlier ones only at the start.
  const clientOf = ({ mcpReq: { envelope } }: ServerContext) =>
    (envelope as Record<string, Implementation> | undefined)?.[CLIENT_INFO_META_KEY] ??
    server.server.getClientVersion();
  for (const [name, { run, inputFor, ...listing }] of Object.entries(TOOLS)) {
    server.registerTool(name, { ...listing, inputSchema: inputFor(namesOn(site)) }, (args, request) =>
      answerCall(site, clientOf(request)?.name, request, (call) => run(args, call)),
    );
  }
  return server;
}
