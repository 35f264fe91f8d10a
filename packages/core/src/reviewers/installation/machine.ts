import { realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env, Exit, Failure, Machine, ProbeOptions, Reviewer, Wrapper } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import type { Settings } from '../../config/settings.ts';
import { findProgram } from '../../git/trusted-path.ts';
import type { Context } from '../../model/context.ts';
import { withDeadline } from '../../model/context.ts';
import { digest } from '../../system/digest.ts';
import { listFolder, readIfThere, recall, save } from '../../system/files.ts';
import { homeFolder, statePath } from '../../system/folders.ts';
import { runProcess } from '../../system/process.ts';
import { withScratch } from '../../system/scratch.ts';
import { baseEnvironment } from './environment.ts';
import { projectOf } from './project.ts';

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

/** The vendor's program, as a wrapper starts it. */
interface Unwrapped {
  start: readonly string[];
  env: Env;
  model: string | undefined;
  wrapper: Wrapper;
}

export const probeDeadline = ({ timeoutMs }: Settings) => Math.min(timeoutMs || PROBE_DEADLINE_MS, PROBE_DEADLINE_MS);

/** Takes the user's command at its face. What decides where a call goes needs `findInstallation`. */
export function installationOf(reviewer: Reviewer, all: Settings, context: Context, behind?: Unwrapped): Installation {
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
      const exit = await runProbe(launch, options.files ?? {}, probeDeadline(all), context);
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
  files: Record<string, string>,
  deadlineMs: number,
  context: Context,
): Promise<Exit> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), deadlineMs);
  const stop = withDeadline(context, deadline.signal).signal;
  let stdout = '';
  const onLine = (line: string) => {
    stdout += `${line}\n`;
  };
  const exit = await withScratch(context.env, (scratch) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch.path, name), text);
    return runProcess({ ...launch, cwd: scratch.path }, { adopt: scratch.adopt, stop, onLine });
  })
    .catch((error: Error) => ({ exitCode: null, stderr: error.message }))
    .finally(() => clearTimeout(timer));
  // A tool may answer SIGTERM with exit 0 and half its output.
  return { ...exit, stdout, ...(stop.aborted && { exitCode: null }) };
}
