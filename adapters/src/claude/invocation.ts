import { join } from 'node:path';
import { failure, lostConversation } from '../common/failures.ts';
import { CALL_LIMIT_MS, SERVER_NAME } from '../common/repository.ts';
import type { Call, Failure, Machine, ProcessInvocation } from '../types.ts';
import { deniesOurTools, hasManagedServers, RULE, TOOLS_DENIED } from './policy.ts';
import { effortFor, ISOLATION_ENV, isolation } from './probes.ts';
import { projectRouting, providerOf } from './provider.ts';

// Claude takes anything else for a search term, which could find one of the user's own conversations.
const SESSION_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const WEB_TOOLS = ['WebSearch', 'WebFetch'];

export async function invoke(call: Call, machine: Machine): Promise<ProcessInvocation | Failure> {
  const provider = providerOf(machine, call.model.vendor);
  if (provider.kind === 'failure') return provider;
  const rerouted = await projectRouting(machine);
  if (rerouted) return rerouted;
  const resume = call.conversation?.resume;
  if (resume !== undefined && !SESSION_ID.test(resume)) return lostConversation(`No such conversation: ${resume}`);

  const { repository } = call;
  if (repository && hasManagedServers(machine)) return failure('no-tools', 'An administrator chooses its MCP servers.');
  if (repository && deniesOurTools(machine)) return TOOLS_DENIED;
  const ownTools = call.search ? WEB_TOOLS : [];
  const allow = repository ? [RULE] : ownTools;
  const mcpServers = repository && { [SERVER_NAME]: { ...repository.server, timeout: CALL_LIMIT_MS } };
  const files = {
    'system.md': call.system,
    'settings.json': JSON.stringify({ ...provider.settings, permissions: { allow } }),
    ...(mcpServers && { 'mcp.json': JSON.stringify({ mcpServers }) }),
  };
  const args = [
    // `--safe-mode` would switch our server off too.
    ...isolation(machine).filter((flag) => !(repository && flag === '--safe-mode')),
    ...(repository ? [`--mcp-config=${join(call.scratch, 'mcp.json')}`] : []),
    `--tools=${ownTools.join(',')}`,
    `--settings=${join(call.scratch, 'settings.json')}`,
    `--system-prompt-file=${join(call.scratch, 'system.md')}`,
    `--effort=${await effortFor(call, machine)}`,
    ...(call.model.id ? [`--model=${call.model.id}`] : []),
    ...(call.schema ? [`--json-schema=${JSON.stringify(call.schema)}`] : []),
    ...(call.conversation ? [] : ['--no-session-persistence']),
    ...(resume ? [`--resume=${resume}`] : []),
  ];
  // Claude files a conversation under its working folder, so the rounds of one thread share theirs.
  const cwd = call.conversation?.folder ?? call.emptyFolder;
  // When it is killed, it leaves files in its temporary folder.
  const env = { ...provider.env, ...ISOLATION_ENV, CLAUDE_CODE_TMPDIR: call.scratch };
  return { kind: 'process', args, env, cwd, stdin: call.prompt, files };
}
