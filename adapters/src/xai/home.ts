import { basename, join, sep } from 'node:path';
import { stringify } from 'smol-toml';
import type { Call, Env, Machine } from '../types.ts';
import { authPath, grokHome, userConfig } from './config.ts';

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
export function homeFor({ conversation, scratch }: Call, machine: Machine): Home | undefined {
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
