import { join } from 'node:path';
import { lostConversation } from '../common/failures.ts';
import type { Call, Failure, Machine, ProcessInvocation } from '../types.ts';
import { ISOLATION, ISOLATION_ENV } from './flags.ts';
import { effortFor } from './models.ts';
import { permissionsFor, toolsFor } from './permissions.ts';
import { projectRouting } from './project.ts';
import { providerOf } from './provider.ts';

// Claude takes anything else for a search term, which could find one of the user's own conversations.
const SESSION_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

export async function invoke(call: Call, machine: Machine): Promise<ProcessInvocation | Failure> {
  const provider = providerOf(machine, call.model.vendor);
  if (provider.kind === 'failure') return provider;
  const rerouted = await projectRouting(machine);
  if (rerouted) return rerouted;
  const resume = call.conversation?.resume;
  if (resume !== undefined && !SESSION_ID.test(resume)) return lostConversation(`No such conversation: ${resume}`);

  const files = {
    'system.md': call.system,
    'settings.json': JSON.stringify({ ...provider.settings, permissions: permissionsFor(call, machine) }),
  };
  const args = [
    ...ISOLATION,
    `--tools=${toolsFor(call).join(',')}`,
    `--settings=${join(call.scratch, 'settings.json')}`,
    `--system-prompt-file=${join(call.scratch, 'system.md')}`,
    `--effort=${await effortFor(call, machine)}`,
    ...(call.model.id ? [`--model=${call.model.id}`] : []),
    ...(call.schema ? [`--json-schema=${JSON.stringify(call.schema)}`] : []),
    ...(call.conversation ? [] : ['--no-session-persistence']),
    ...(resume ? [`--resume=${resume}`] : []),
  ];
  // Claude files a conversation under its working folder, so the rounds of one thread share theirs.
  const cwd = call.tree?.root ?? call.conversation?.folder ?? call.emptyFolder;
  // When it is killed, it leaves files in its temporary folder.
  const env = { ...provider.env, ...ISOLATION_ENV, CLAUDE_CODE_TMPDIR: call.scratch };
  return { kind: 'process', args, env, cwd, stdin: call.prompt, files };
}
