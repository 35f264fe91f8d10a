import type { Context } from '@adv-review/core/model/context';
import { CLIENT_INFO_META_KEY, type Implementation, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { version } from '../../../package.json';
import { answerCall } from './call.ts';
import { namesOn } from './names.ts';
import { ask } from './tools/ask.ts';
import { cancel } from './tools/cancel.ts';
import { crossValidate } from './tools/cross-validate.ts';
import { doctor } from './tools/doctor.ts';
import { jobStatus } from './tools/job-status.ts';
import { review } from './tools/review.ts';

export interface ServeOptions {
  /** The host of every call that names none. */
  host?: string;
  /** The folders that calls may reach. */
  roots?: string[];
  /** For the person who runs the server. */
  log(line: string): void;
}

/** What every call to one server shares. */
export interface Site extends ServeOptions {
  /** Its signal ends the server. */
  context: Context;
  /** The caller is not our parent process. */
  remote: boolean;
}

const TOOLS = { review, cross_validate: crossValidate, ask, job_status: jobStatus, cancel, doctor };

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
