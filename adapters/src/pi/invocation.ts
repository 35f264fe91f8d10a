import { join } from 'node:path';
import { flagsMissingFrom } from '../common/checks.ts';
import { clampEffort } from '../common/effort.ts';
import { failure, lostConversation } from '../common/failures.ts';
import { SERVER_NAME } from '../common/repository.ts';
import { providerOf } from '../common/vendors.ts';
import type { Call, Failure, Invocation, Machine } from '../types.ts';
import extension from './extension.mjs?raw';
import { providerEnv, skipsLogin } from './providers.ts';
import { redirected } from './redirects.ts';
import { loadSetup } from './setup.ts';
import { ISOLATION, launchCheck } from './wrapper.ts';

// Pi fits these to the model itself.
const THINKING = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];
const OTHER_FLAGS = [
  '--mode',
  '--model',
  '--thinking',
  '--tools',
  '--no-tools',
  '--system-prompt',
  '--append-system-prompt',
  '--extension',
  '--no-session',
  '--session',
  '--session-dir',
];

// Should one of ours be missing, a bare `read` would switch on Pi's own.
const PREFIX = `${SERVER_NAME}_`;

function toolArgs({ repository, schema }: Call): string[] {
  const tools = [...(repository?.tools.map(({ name }) => PREFIX + name) ?? []), ...(schema ? ['submit'] : [])];
  return tools.length > 0 ? ['--tools', tools.join(',')] : ['--no-tools'];
}

/** Undefined when the conversation is gone: Pi would begin a new one without a word. */
function conversationArgs({ conversation }: Call, { listFolder, readFile }: Machine): string[] | undefined {
  if (!conversation) return ['--no-session'];
  const { folder, resume } = conversation;
  if (!resume) return ['--session-dir', folder];
  const file = listFolder(folder).find((name) => name.endsWith(`_${resume}.jsonl`));
  if (!file || !readFile(join(folder, file))?.includes('"role":"assistant"')) return undefined;
  return ['--session-dir', folder, '--session', join(folder, file)];
}

/** Also takes the place of the user's APPEND_SYSTEM.md. */
function notes({ repository, schema }: Call): string {
  const paths = repository ? 'Give paths relative to the root of the repository.' : 'You cannot open files.';
  return schema ? `${paths} Finish by calling submit, on its own, with your answer.` : paths;
}

export async function invoke(call: Call, machine: Machine): Promise<Invocation | Failure> {
  const conversation = conversationArgs(call, machine);
  if (!conversation) return lostConversation('Pi no longer has this conversation.');
  const setup = await loadSetup(machine);
  if (setup.broken) return setup.broken;
  const provider = providerOf(call.model.id);
  if (setup.isBound && !setup.providers.includes(provider)) {
    return failure('unsafe', `Your pi command sends its work to ${setup.providers.join(', ')}, not to ${provider}.`, {
      fix: 'Name a model of that provider, or name Pi itself in reviewers.pi.command.',
    });
  }
  const elsewhere = await redirected(provider, setup, machine);
  if (elsewhere) return elsewhere;
  // A saved login outranks every key, so Pi gets an agent folder that has the user's settings but no login.
  const copied = skipsLogin(provider, setup, machine) ? ['models.json', 'settings.json'] : [];
  const copies = copied.flatMap((name) => {
    const text = machine.readFile(join(setup.folder, name));
    return text === undefined ? [] : [[name, text]];
  });
  const args = [
    ISOLATION,
    ['--mode', 'json'],
    call.model.id ? ['--model', call.model.id] : [],
    ['--thinking', clampEffort(call.effort, THINKING)],
    ['--system-prompt', join(call.scratch, 'system.md'), '--append-system-prompt', notes(call)],
    toolArgs(call),
    conversation,
    ['--extension', join(call.scratch, 'extension.mjs'), '--guarded'],
  ].flat();
  const folder = copied.length > 0 ? call.scratch : setup.folder;
  const check = setup.launch && launchCheck(setup.launch.registered, call.scratch, machine);
  const repository = call.repository && { socket: call.repository.socket, prefix: PREFIX };
  return {
    kind: 'process',
    args: [...args, ...(check?.args ?? [])],
    env: { ...providerEnv([provider], setup, machine), PI_CODING_AGENT_DIR: folder },
    // A conversation can be resumed only where it began.
    cwd: call.conversation?.folder ?? call.emptyFolder,
    stdin: call.prompt,
    files: {
      'system.md': call.system,
      'extension.mjs': extension,
      'call.json': JSON.stringify({ repository, schema: call.schema }),
      ...Object.fromEntries(copies),
      ...check?.files,
    },
  };
}

export async function rejectedFlags(machine: Machine): Promise<string[]> {
  const help = await machine.probe(['--no-extensions', '--offline', '--help']);
  return flagsMissingFrom(help, [...ISOLATION, ...OTHER_FLAGS]);
}
