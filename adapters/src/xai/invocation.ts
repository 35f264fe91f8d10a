import { basename, join, sep } from 'node:path';
import { stringify } from 'smol-toml';
import { rejectedOneByOne } from '../common/checks.ts';
import { defuseMentions } from '../common/defuse.ts';
import { brokenConfig } from '../common/destination.ts';
import { clampEffort } from '../common/effort.ts';
import { lostConversation } from '../common/failures.ts';
import type { Call, Env, Failure, Invocation, Machine } from '../types.ts';
import { authPath, brokenLayer, grokHome, userConfig } from './config.ts';
import { payerOf, providerEnv, SWITCHED_OFF } from './provider.ts';
import { agentFor, type Flag, toolFlags, withToolList } from './tools.ts';

function flagsFor(call: Omit<Call, 'prompt' | 'timeoutMs'>): Flag[] {
  const given = (name: string, value: string | null | undefined): Flag[] => (value ? [[name, value]] : []);
  return [
    ['--cwd', call.emptyFolder],
    ['--agent', join(call.scratch, 'agent.md')],
    ['--prompt-file', join(call.scratch, 'prompt.txt')],
    // Without it, the middle of a prompt over 100 kB is dropped.
    ['--verbatim'],
    ['--system-prompt-override', withToolList(call)],
    ['--output-format', 'streaming-json'],
    ['--effort', clampEffort(call.effort, call.model.efforts)],
    // Above what the runner lets a model spend on our tools.
    ['--max-turns', call.repository ? '450' : '20'],
    // A shared leader process would run the turn under its own environment, and outlive us.
    ['--no-leader'],
    ['--no-auto-update'],
    ['--no-subagents'],
    ['--no-plan'],
    ...toolFlags(call),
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
      'agent.md': `---\n${JSON.stringify(agentFor(call))}\n---\n`,
      ...home.files,
    },
  };
}

const SAMPLE_CALL = {
  system: 'x',
  model: { id: 'x', vendor: 'xai' },
  effort: 'high',
  schema: {},
  repository: null,
  conversation: { folder: '.', resume: 'x' },
  scratch: '.',
  emptyFolder: '.',
};

/** Some flags are missing from the help, but Grok checks them all before it prints it, and names the first bad one. */
export function rejectedFlags(machine: Machine): Promise<string[]> {
  return rejectedOneByOne(toArgs([...flagsFor(SAMPLE_CALL), ['--allow', 'MCPTool']]), async (args) => {
    const { exitCode, stderr } = await machine.probe([...args, '--help']);
    return exitCode === 0 ? undefined : stderr.match(/'(--[\w-]+)/)?.[1];
  });
}

const ADD_ON_TABLES = ['hooks', 'mcp_servers', 'plugins'];
const ADD_ON_FOLDERS = ['hooks', 'plugins', 'installed-plugins'];
const POLICY_FILES = ['requirements.toml', 'managed_config.toml'];

export interface Home {
  env: Env;
  files: Record<string, string>;
}

function holdsConversation(home: string, id: string, { listFolder }: Machine): boolean {
  const sessions = join(home, 'sessions');
  return listFolder(sessions).some((cwd) => listFolder(join(sessions, cwd, id)).includes('chat_history.jsonl'));
}

function hasAddOns(machine: Machine): boolean {
  const config = userConfig(machine);
  const used = (folder: string) =>
    machine.listFolder(join(grokHome(machine), folder)).some((name) => !name.endsWith('.lock'));
  return ADD_ON_TABLES.some((table) => table in config) || ADD_ON_FOLDERS.some(used);
}

/** An employer's policy must keep applying, and npm's Node launcher would unpack 160 MB into each new home. */
function canMove(machine: Machine): boolean {
  const home = grokHome(machine);
  const executable = machine.executable ?? '';
  // The launcher keeps its copy in `bin`, so with nothing there it is not in use.
  const unpacked = machine.listFolder(join(home, 'bin')).length > 0;
  const native = !unpacked || executable.startsWith(home + sep) || basename(executable) === 'grok-native';
  return native && !machine.listFolder(home).some((name) => POLICY_FILES.includes(name));
}

/**
 * No flag switches off the hooks, MCP servers and plugins in Grok's home. A user who has some gets a private home
 * with the rest of their config; the login file stays where it is. Undefined when the conversation to resume is gone.
 */
function homeFor({ conversation, scratch }: Call, machine: Machine): Home | undefined {
  const folder = conversation?.folder ?? scratch;
  const usersHome = { env: {}, files: {} };
  if (conversation?.resume) {
    if (holdsConversation(grokHome(machine), conversation.resume, machine)) return usersHome;
    if (!holdsConversation(folder, conversation.resume, machine)) return undefined;
  } else if (!hasAddOns(machine) || !canMove(machine)) {
    return usersHome;
  }
  const kept = Object.entries(userConfig(machine)).filter(([table]) => !ADD_ON_TABLES.includes(table));
  return {
    env: { GROK_HOME: folder, GROK_AUTH_PATH: authPath(machine) },
    files: { [join(folder, 'config.toml')]: stringify(Object.fromEntries(kept)) },
  };
}
