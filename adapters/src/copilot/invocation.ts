import { join } from 'node:path';
import { flagsMissingFrom } from '../common/checks.ts';
import { clampEffort } from '../common/effort.ts';
import { lostConversation } from '../common/failures.ts';
import { CALL_LIMIT_MS, SERVER_NAME } from '../common/repository.ts';
import type { Call, Failure, Machine, ProcessInvocation } from '../types.ts';
import { logFolder, toolNames } from './events.ts';
import { readSetup } from './setup.ts';

const ISOLATION = [
  '--output-format=json',
  '--disable-builtin-mcps',
  '--no-custom-instructions',
  // Or the transcript is copied to the user's account on GitHub.
  '--no-remote-export',
  '--no-auto-update',
  '--disable-client-telemetry',
  // Only at this level does it log what the provider sent.
  '--log-level=debug',
];
const OTHER_FLAGS = [
  '--available-tools',
  '--allow-tool',
  '--additional-mcp-config',
  '--log-dir',
  '--model',
  '--reasoning-effort',
  '--resume',
];
const EFFORTS = ['minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

/** Copilot refuses an effort that the model lacks. A provider of the user's own lists none, so it gets one only if asked. */
function effortFor({ effort, model: { efforts } }: Call, { settings }: Machine): string | undefined {
  if (efforts ? efforts.length === 0 : !settings.effort) return undefined;
  return effort === 'off' && efforts?.includes('none') !== false ? 'none' : clampEffort(effort, efforts ?? EFFORTS);
}

export function invoke(call: Call, machine: Machine): ProcessInvocation | Failure {
  const { conversation, repository, model } = call;
  const setup = readSetup(machine);
  if (setup.kind === 'failure') return setup;
  const home = join(conversation?.folder ?? call.scratch, 'home');
  const resume = conversation?.resume;
  // Copilot would take the id for a name, or look for it on GitHub.
  if (resume && !machine.listFolder(join(home, 'session-state', resume)).includes('events.jsonl')) {
    return lostConversation('Copilot no longer has this conversation.');
  }
  const effort = effortFor(call, machine);
  const mcpServers = { [SERVER_NAME]: { ...repository?.server, tools: ['*'], timeout: CALL_LIMIT_MS } };
  const args = [
    ISOLATION,
    `--log-dir=${logFolder(call)}`,
    // An empty list would leave it every tool.
    `--available-tools=${toolNames(call).join(',') || 'none'}`,
    repository ? [`--allow-tool=${SERVER_NAME}`, `--additional-mcp-config=${JSON.stringify({ mcpServers })}`] : [],
    model.id ? `--model=${model.id}` : [],
    effort ? `--reasoning-effort=${effort}` : [],
    resume ? `--resume=${resume}` : [],
  ].flat();
  return {
    kind: 'process',
    args,
    env: { ...setup.env, COPILOT_HOME: home },
    // A conversation goes on in the folder where it began.
    cwd: conversation?.folder ?? call.emptyFolder,
    // Its own system prompt cannot be replaced.
    stdin: `${call.system}\n\n${call.prompt}`,
    files: Object.fromEntries(Object.entries(setup.files).map(([name, text]) => [join(home, name), text])),
  };
}

export async function rejectedFlags(machine: Machine): Promise<string[]> {
  const flags = [...ISOLATION.map((flag) => flag.replace(/=.*/, '')), ...OTHER_FLAGS];
  return flagsMissingFrom(await machine.probe(['--no-auto-update', '--help'], { env: { COPILOT_HOME: '.' } }), flags);
}
