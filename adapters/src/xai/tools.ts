// Which tools Grok's model gets. It reaches an MCP server only through two tools of Grok's own.
import { SERVER_NAME } from '../common/repository.ts';
import type { Call } from '../types.ts';
import { SEARCH_TOOLS } from './servers.ts';

export type Flag = readonly [name: string, value?: string];
type Reach = Pick<Call, 'repository' | 'search'>;

export const MCP_TOOLS = ['search_tool', 'use_tool'];
export const PREFIX = `${SERVER_NAME}__`;

/** Only an agent definition keeps the user's skills and rules out, leaves X search as the sole tool, or adds a server. */
export function agentFor({ repository }: Reach) {
  // An empty list is refused, so one tool is named here and removed by a flag.
  const tools = repository ? MCP_TOOLS : ['read_file'];
  return {
    name: 'adv-review',
    description: 'Answers one request.',
    discoverSkills: false,
    inheritSkills: false,
    agentsMd: false,
    injectDefaultTools: false,
    toolConfig: { tools: tools.map((name) => ({ id: `GrokBuild:${name}` })) },
    ...(repository && { mcpServers: [{ [SERVER_NAME]: repository.server }] }),
  };
}

// Every name that is not one of ours. A call that no rule allows or denies would end the run, and a deny rule also
// beats what the user has allowed. The last two are for a server whose name begins with that of ours.
const OTHER_SERVERS = [
  ...[...PREFIX].map((letter, index) => `${PREFIX.slice(0, index)}[!${letter}]*`),
  `${PREFIX}_*`,
  `${PREFIX}*__*`,
].map((pattern) => `MCPTool(${pattern})`);

/** `--tools` allows everything when it meets a name that it does not know, `x_search` included. */
export function toolFlags({ repository, search }: Reach): Flag[] {
  const unwanted = SEARCH_TOOLS.both.filter((tool) => !search || !SEARCH_TOOLS[search].includes(tool));
  const noSearch: Flag[] = [['--tools', repository ? MCP_TOOLS.join(',') : 'read_file'], ['--disable-web-search']];
  // `use_tool` can load its input from any file, which `Read(**)` stops. A bare `Read` would also stop `search_tool`.
  const denied = repository ? ['Read(**)', ...OTHER_SERVERS] : ['Read', 'MCPTool'];
  return [
    ...(search ? [] : noSearch),
    ['--disallowed-tools', ['read_file', ...(repository ? [] : MCP_TOOLS), 'web_fetch', ...unwanted].join(',')],
    ...(repository ? [['--allow', 'MCPTool'] as const] : []),
    ...['Grep', 'Bash', 'Edit', 'Write', ...denied].map((rule): Flag => ['--deny', rule]),
  ];
}

/** The system prompt, with what spares the model a turn of searching for our tools. */
export function withToolList({ system, repository }: Pick<Call, 'system' | 'repository'>): string {
  if (!repository) return system;
  const lines = repository.tools.map(
    ({ name, description, parameters }) => `${PREFIX}${name}: ${description} ${JSON.stringify(parameters)}`,
  );
  return [system, 'Call these with use_tool. They are all that there is, so skip search_tool.', ...lines].join('\n');
}
