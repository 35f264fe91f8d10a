import { isAbsolute, join, relative } from 'node:path';
import { lostConversation } from '../common/failures.ts';
import type { Call, Failure, Machine, ProcessInvocation, Tree } from '../types.ts';
import { effortFor, ISOLATION, ISOLATION_ENV } from './probes.ts';
import { projectRouting, providerOf } from './provider.ts';
import { privatePaths } from './settings.ts';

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

const READ_TOOLS = ['Read', 'Grep', 'Glob'];
const WRITE_TOOLS = ['Edit', 'Write'];
const WEB_TOOLS = ['WebSearch', 'WebFetch'];

function toolsFor({ tree, write, search }: Call): string[] {
  if (!tree) return search ? WEB_TOOLS : [];
  return write ? [...READ_TOOLS, ...WRITE_TOOLS] : READ_TOOLS;
}

/** `--restricted` already holds the file tools to the working folder. A rule for Read binds Grep and Glob too. */
function permissionsFor({ tree, write, search }: Call, machine: Machine) {
  if (!tree) return { allow: search ? WEB_TOOLS : [] };
  const patterns = denyPatterns(tree, machine);
  const deny = (write ? ['Read', 'Edit'] : ['Read']).flatMap((tool) => patterns.map((each) => `${tool}(${each})`));
  return { allow: write ? ['Edit(./**)'] : [], deny };
}

function denyPatterns({ root, denied, secretNames }: Tree, machine: Machine): string[] {
  const own = privatePaths(machine)
    .map((path) => relative(root, path).replaceAll('\\', '/'))
    .filter((path) => path && !path.startsWith('../') && !isAbsolute(path));
  // A Mac opens the same file by its composed and its decomposed name.
  const literals = [...denied, ...own].flatMap((path) => [path, path.normalize('NFC'), path.normalize('NFD')]);
  return [...['.git', ...secretNames].map((name) => `**/${name}`), ...new Set(literals.map(asPattern))];
}

/** `app/[id]/page.js` as it stands is a pattern that misses that very file. Spaces and commas split a rule. */
function asPattern(path: string): string {
  // `?` is one byte to Grep and one character to Read, so it can stand only for ASCII.
  return `./${path.replace(/[^\w./\u0080-\uffff-]/g, '?').replace(/\s/g, '*')}`;
}
