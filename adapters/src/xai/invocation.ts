import { join } from 'node:path';
import { brokenConfig } from '../common/destination.ts';
import { clampEffort } from '../common/effort.ts';
import { lostConversation } from '../common/failures.ts';
import { defuseMentions } from '../common/mentions.ts';
import type { Call, Failure, Invocation, Machine, Search } from '../types.ts';
import { brokenLayer } from './config.ts';
import { payerOf, providerEnv, SWITCHED_OFF } from './environment.ts';
import { homeFor } from './home.ts';
import { SEARCH_TOOLS } from './search.ts';

type Flag = readonly [name: string, value?: string];

// Only an agent definition keeps the user's skills and rules out, and leaves X search as the sole tool.
const AGENT = {
  name: 'adv-review',
  description: 'Answers from the prompt alone.',
  discoverSkills: false,
  inheritSkills: false,
  agentsMd: false,
  injectDefaultTools: false,
  // An empty list is refused, so one tool is named here and removed by a flag.
  toolConfig: { tools: [{ id: 'GrokBuild:read_file' }] },
};

/** `--tools` allows everything when it meets a name that it does not know, `x_search` included. */
function toolFlags(search: Search | undefined): Flag[] {
  const unwanted = SEARCH_TOOLS.both.filter((tool) => !search || !SEARCH_TOOLS[search].includes(tool));
  const noSearch: Flag[] = [['--tools', 'read_file'], ['--disable-web-search']];
  return [
    ...(search ? [] : noSearch),
    ['--disallowed-tools', ['read_file', 'search_tool', 'use_tool', 'web_fetch', ...unwanted].join(',')],
    ...['Read', 'Grep', 'Bash', 'Edit', 'Write', 'MCPTool'].map((rule): Flag => ['--deny', rule]),
  ];
}

function flagsFor(call: Omit<Call, 'prompt' | 'tree' | 'timeoutMs'>): Flag[] {
  const given = (name: string, value: string | null | undefined): Flag[] => (value ? [[name, value]] : []);
  return [
    ['--cwd', call.emptyFolder],
    ['--agent', join(call.scratch, 'agent.md')],
    ['--prompt-file', join(call.scratch, 'prompt.txt')],
    // Without it, the middle of a prompt over 100 kB is dropped.
    ['--verbatim'],
    ['--system-prompt-override', call.system],
    ['--output-format', 'streaming-json'],
    ['--effort', clampEffort(call.effort, call.model.efforts)],
    ['--max-turns', '20'],
    // A shared leader process would run the turn under its own environment, and outlive us.
    ['--no-leader'],
    ['--no-auto-update'],
    ['--no-subagents'],
    ['--no-plan'],
    ...toolFlags(call.search),
    ...given('--model', call.model.id),
    ...given('--json-schema', call.schema && JSON.stringify(call.schema)),
    ...given('--resume', call.conversation?.resume),
  ];
}

// Joined by `=`, a value that begins with a dash is still a value.
const toArgs = (flags: readonly Flag[]) => flags.map((flag) => flag.join('='));

export function invoke(call: Call, machine: Machine): Invocation | Failure {
  const broken = brokenLayer(machine);
  if (broken) return brokenConfig('Grok', broken);
  const home = homeFor(call, machine);
  // Grok would ask xAI's servers for a conversation that it cannot find.
  if (!home) return lostConversation('Grok no longer has this conversation.');
  // A login outranks the key, unless Grok finds none.
  const noLogin = payerOf(call.model, machine) === 'key' && { GROK_AUTH_PATH: join(call.scratch, 'auth.json') };
  return {
    kind: 'process',
    args: toArgs(flagsFor(call)),
    env: { ...providerEnv(call.model, machine), ...SWITCHED_OFF, ...home.env, ...noLogin },
    cwd: call.emptyFolder,
    files: {
      'prompt.txt': defuseMentions(call.prompt),
      'agent.md': `---\n${JSON.stringify(AGENT)}\n---\n`,
      ...home.files,
    },
  };
}

const SAMPLE_CALL = {
  system: 'x',
  model: { id: 'x', vendor: 'xai' },
  effort: 'high',
  schema: {},
  conversation: { folder: '.', resume: 'x' },
  scratch: '.',
  emptyFolder: '.',
};

/** Some flags are missing from the help, but Grok checks them all before it prints it, and names the first bad one. */
export async function rejectedFlags(machine: Machine, flags = flagsFor(SAMPLE_CALL)): Promise<string[]> {
  const { exitCode, stderr } = await machine.probe([...toArgs(flags), '--help']);
  const rejected = exitCode === 0 ? undefined : stderr.match(/'(--[\w-]+)/)?.[1];
  const others = flags.filter(([name]) => name !== rejected);
  return rejected && others.length < flags.length ? [rejected, ...(await rejectedFlags(machine, others))] : [];
}
