import { dirname, join } from 'node:path';
import { failure } from '../common/failures.ts';
import type { Failure, Machine, Tree } from '../types.ts';
import { codexHome, overrideArgs } from './config.ts';
import { cachedProbe } from './models.ts';

const PROFILE = 'adv-review';
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin', '/run/current-system/sw/bin'];

// The `codex` on PATH may be a shim. Inside its sandbox, `apply_patch` links to the real binary, and on Linux
// that binary is also process 1.
const FIND_BINARY = 'readlink "$(command -v apply_patch)" || readlink /proc/1/exe || true';

/** A profile under which nothing can be read or written, for calls without a shell. */
export const NO_FILES = profile({ ':minimal': 'read' });

export const SHELL_SETTINGS = { allow_login_shell: false, 'shell_environment_policy.inherit': 'core' };

/** The settings that hold Codex's shell to a tree. Never add `--sandbox`: it replaces the profile without a word. */
export async function confineTo(
  tree: Tree,
  access: 'read' | 'write',
  machine: Machine,
): Promise<{ kind: 'confined'; overrides: Record<string, unknown> } | Failure> {
  const found = await runSandboxed({ ':root': 'read' }, FIND_BINARY, machine);
  const binary = found.stdout.trim();
  const helpers = binary ? helperFolders(binary, machine) : [];
  // Not the folder above the binary: for a copy in ~/bin, that is HOME.
  const base = Object.fromEntries([':minimal', binary, ...helpers].filter(Boolean).map((path) => [path, 'read']));
  const check = found.exitCode === 0 ? await runSandboxed(base, 'ls /', machine) : found;
  if (check.exitCode !== 0) return sandboxFailure(check.stderr);

  const denied = denyRules(tree, machine).map((rule) => [rule, 'deny']);
  const overrides = {
    ...profile({ ...base, ':workspace_roots': { '.': access }, ...Object.fromEntries(denied) }),
    ...SHELL_SETTINGS,
    // The user's own folders of programs do not exist in there.
    'shell_environment_policy.set.PATH': [...helpers, ...SYSTEM_PATH].join(':'),
  };
  return { kind: 'confined', overrides };
}

export function sandboxFailure(words: string): Failure {
  return failure('unsafe', `Codex could read no file, since its sandbox does not start. ${words.trim()}`.trim(), {
    treeOnly: true,
    fix: 'Make `codex sandbox -- /bin/ls` work. It needs a valid config and, on Linux, user namespaces.',
  });
}

function profile(filesystem: object): Record<string, unknown> {
  return { default_permissions: PROFILE, [`permissions.${PROFILE}.filesystem`]: filesystem };
}

function runSandboxed(filesystem: object, script: string, machine: Machine) {
  const args = ['sandbox', '--permission-profile', PROFILE, ...overrideArgs(profile(filesystem))];
  return cachedProbe([...args, '--', '/bin/sh', '-c', `PATH=$PATH:${SYSTEM_PATH.join(':')}; ${script}`], machine);
}

/** Where a packaged Codex keeps `rg` and `bwrap`. */
function helperFolders(binary: string, machine: Machine): string[] {
  const root = dirname(dirname(binary));
  return machine
    .listFolder(root)
    .filter((name) => name === 'codex-path' || name === 'codex-resources')
    .map((name) => join(root, name));
}

// Rules are absolute, since Codex joins a relative one to the root and then takes the root for a pattern too.
function denyRules({ root, denied, secretNames }: Tree, machine: Machine): string[] {
  const home = codexHome(machine);
  const literals = [...denied.map((path) => `${root}/${path}`), ...(home.startsWith(`${root}/`) ? [home] : [])];
  const anyCase = (glob: string) =>
    glob.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
  return [
    // A pattern matches files only, so a folder needs the second one.
    ...literals.flatMap((path) => (/[*?[\]]/.test(path) ? [asPattern(path), `${asPattern(path)}/**`] : [path])),
    ...secretNames.map((name) => `${asPattern(root)}/**/${anyCase(name)}`),
  ];
}

/** `app/[id]/page.js` as it stands is a pattern that misses that very file. */
function asPattern(path: string): string {
  return path.replace(/[*[\]{}\\]/g, '?');
}
