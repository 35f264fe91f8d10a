import { realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { pickEnv } from '@adv-review/adapters/common/env';
import type { Env, Exit, Failure, Machine, Model, ProbeOptions, Reviewer, Wrapper } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import type { Settings } from '../../config/settings.ts';
import { gitFields, unlessGitFails } from '../../git/git.ts';
import { gitFolder, pathInside, realPath, repositoryRoot } from '../../git/root.ts';
import { findProgram, trustedPath } from '../../git/trusted-path.ts';
import { type Context, withDeadline } from '../../model/context.ts';
import { digest } from '../../system/digest.ts';
import { listFolder, readIfThere, recall, save } from '../../system/files.ts';
import { homeFolder, statePath } from '../../system/folders.ts';
import { runProcess } from '../../system/process.ts';
import { withScratch } from '../../system/scratch.ts';
import { DEPTH_VARIABLE, depthOf } from './guards.ts';

const PROBE_DEADLINE_MS = 20_000;
// A version manager's shim stays the same file while the tool behind it changes.
export const PROBE_LIFE_MS = 86_400_000;
const storedProbe = z.object({ at: z.number(), stdout: z.string(), stderr: z.string() });

/** A reviewer as it stands on this machine. */
export interface Installation {
  reviewer: Reviewer;
  /** The user's command: null for a reviewer over HTTP, and for one that is missing. */
  path: string | null;
  /** What to start, with any words that come before the tool's own arguments. */
  start: readonly string[];
  missing: boolean;
  baseEnv: Env;
  machine: Machine;
  /** Those that have failed so far. */
  failedProbes: Exit[];
  /** Why no call may be made. */
  refusal?: Failure;
  /** Behind a wrapper, a call is made within this, on the installation as it is then. */
  whileWrapperRuns?<T>(call: (now: Installation) => Promise<T>): Promise<T>;
}

/** One model of one reviewer. */
export interface Candidate extends Installation {
  model: Model;
  effort: string;
  /** Those that `without` names, should the tool report that one of them answered. */
  excluded?: string[];
}

/** The vendor's program, as a wrapper starts it. */
interface Unwrapped {
  start: readonly string[];
  env: Env;
  model: string | undefined;
  wrapper: Wrapper;
}

export const probeDeadline = ({ timeoutMs }: Settings) => Math.min(timeoutMs || PROBE_DEADLINE_MS, PROBE_DEADLINE_MS);

/** Takes the user's command at its face. What decides where a call goes needs `findInstallation`. */
export function installationOf<Tool extends Pick<Reviewer, 'name' | 'command'>>(
  reviewer: Tool,
  all: Settings,
  context: Context,
  behind?: Unwrapped,
): Omit<Installation, 'reviewer'> & { reviewer: Tool } {
  const env = behind?.env ?? context.env;
  const settings = { ...all.reviewers[reviewer.name] };
  if (behind?.model) settings.models ??= [behind.model];
  const baseEnv = baseEnvironment({ ...context, env }, [...all.passEnv, ...(behind?.wrapper.variables ?? [])]);
  const command = reviewer.command && (settings.command ?? reviewer.command);
  const path = command && findProgram(command.replace(/^~(?=[\\/])/, homeFolder(env)), { ...context, env });
  const start = behind?.start ?? (path ? [path] : []);
  const program = start.at(-1);

  const failedProbes: Exit[] = [];
  const pending = new Map<string, Promise<Exit>>();
  async function probe(args: readonly string[], options: ProbeOptions = {}): Promise<Exit> {
    if (!program) return { exitCode: null, stdout: '', stderr: `${command} is not installed.` };
    const launch = { ...commandLine(start, args), env: { ...baseEnv, ...options.env }, stdin: options.input };
    const run = async () => {
      const exit = await runProbe(launch, options, probeDeadline(all), context);
      if (exit.exitCode !== 0) failedProbes.push(exit);
      return exit;
    };
    if (options.cacheKey === undefined) return run();
    const { ino, size, mtimeMs } = statSync(program, { throwIfNoEntry: false }) ?? {};
    const key = digest(program, ino, size, mtimeMs, args, options.cacheKey);
    const exit = pending.get(key) ?? remembered(statePath(context.env, 'probes', `${key}.json`), run);
    pending.set(key, exit);
    return exit;
  }

  const machine: Machine = {
    env,
    home: homeFolder(env),
    platform: process.platform,
    executable: program ? realpathSync(program) : null,
    wrapper: behind?.wrapper,
    settings,
    readFile: readIfThere,
    listFolder,
    ...projectOf(context),
    probe,
  };
  return { reviewer, path, start, missing: Boolean(command) && !program, baseEnv, machine, failedProbes };
}

export function commandLine([executable = '', ...first]: readonly string[], args: readonly string[]) {
  return { executable, args: [...first, ...args] };
}

async function remembered(file: string, run: () => Promise<Exit>): Promise<Exit> {
  const stored = recall(file, storedProbe);
  if (stored && Date.now() - stored.at < PROBE_LIFE_MS) return { exitCode: 0, ...stored };
  const exit = await run();
  if (exit.exitCode === 0) save(file, { at: Date.now(), stdout: exit.stdout, stderr: exit.stderr });
  return exit;
}

async function runProbe(
  launch: { executable: string; args: readonly string[]; env: Env; stdin?: string },
  { files = {}, reply }: ProbeOptions,
  deadlineMs: number,
  context: Context,
): Promise<Exit> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), deadlineMs);
  const stop = withDeadline(context, deadline.signal).signal;
  let stdout = '';
  let input: Writable | undefined;
  const onLine = (line: string) => {
    stdout += `${line}\n`;
    input?.end();
  };
  const onStart = (_pid: number, stdin: Writable) => {
    input = stdin;
    stdin.write(launch.stdin ?? '');
  };
  const exit = await withScratch(context.env, (scratch) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch.path, name), text);
    return runProcess(
      { ...launch, cwd: scratch.path },
      { adopt: scratch.adopt, stop, onLine, onStart: reply && onStart },
    );
  })
    .catch((error: Error) => ({ exitCode: null, stderr: error.message }))
    .finally(() => clearTimeout(timer));
  // A tool may answer SIGTERM with exit 0 and half its output.
  return { ...exit, stdout, ...((stop.aborted || reply?.test(stdout) === false) && { exitCode: null }) };
}

// What any program needs to find its files, its keychain and the network. No credential is among them.
const BASE = [
  /^(HOME|USER|LOGNAME|SHELL|LANG|LC_[A-Z]+|TZ|TMPDIR|TMP|TEMP|DBUS_SESSION_BUS_ADDRESS)$/,
  /^XDG_(CONFIG_HOME|DATA_HOME|STATE_HOME|CACHE_HOME|RUNTIME_DIR)$/,
  /^(https?|all|no)_proxy$/i,
  /^(SSL_CERT_FILE|SSL_CERT_DIR|NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA|NODE_USE_ENV_PROXY)$/,
  /^(VOLTA_HOME|ASDF_DIR|ASDF_DATA_DIR|MISE_DATA_DIR)$/,
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|USERPROFILE|USERNAME|APPDATA|LOCALAPPDATA|ProgramData|ProgramFiles)$/i,
];

/** What every reviewer and probe gets. An adapter adds the variables of the provider being called. */
function baseEnvironment({ env, cwd }: Context, passEnv: readonly string[]): Env {
  return {
    ...pickEnv(env, [...BASE, ...passEnv]),
    PATH: trustedPath({ env, cwd }),
    [DEPTH_VARIABLE]: String(depthOf(env) + 1),
  };
}

/** The folders from the working one up to its repository's top, and the main checkout of a worktree. */
function projectOf(context: Context): Pick<Machine, 'projectFolders' | 'isTracked'> {
  const here = realPath(context.cwd);
  const root = repositoryRoot(here);
  if (!root) return { projectFolders: [here], isTracked: async () => false };
  const upFrom = (folder: string): string[] => (folder === root ? [root] : [folder, ...upFrom(dirname(folder))]);
  const main = /^(.+)[\\/]\.git[\\/]worktrees[\\/][^\\/]+$/.exec(gitFolder(root))?.[1];
  return {
    projectFolders: [...upFrom(here), ...(main ? [main] : [])],
    isTracked: (path) => isTracked(main && pathInside(root, path) === null ? main : root, path, context),
  };
}

async function isTracked(root: string, path: string, context: Context): Promise<boolean> {
  // A branch can also supply the file through a link or a submodule above it, or under another case.
  const name = (pathInside(root, path) ?? '').toLowerCase();
  const top = `:(icase,literal)${name.split('/')[0]}`;
  const entries = await unlessGitFails(gitFields({ root, context }, ['ls-files', '-z', '--', top]));
  return Boolean(entries?.some((entry) => `${name}/`.startsWith(`${entry.toLowerCase()}/`)));
}
