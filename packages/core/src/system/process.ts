import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Env, Exit } from '@adv-review/adapters/types';
import type { Scratch } from './scratch.ts';

interface Command {
  executable: string;
  args: readonly string[];
  /** The child's whole environment. */
  env: Env;
  cwd: string;
  stdin?: string;
}

interface Listeners {
  scratch: Scratch;
  stop: AbortSignal;
  onLine(line: string): void;
  /** Gets each line of stderr, ahead of any line of stdout that was written after it. */
  onLog?(line: string): void;
  /** Takes over stdin, which then stays open. */
  onStart?(pid: number, stdin: Writable): void;
}

const GRACE_MS = 300;
const KEPT_STDERR = 8000;
const windows = process.platform === 'win32';

/**
 * The only place where a vendor's tool is started. It runs in a process group of its own until it exits or `stop`
 * fires, and nothing of that group is left on return.
 */
export async function runProcess(
  command: Command,
  { scratch, stop, onLine, onLog, onStart }: Listeners,
): Promise<Omit<Exit, 'stdout'>> {
  const start = await starter();
  if (stop.aborted) return { exitCode: null, stderr: '' };
  const child = start(command);
  const { pid } = child;
  if (pid === undefined) return { exitCode: null, stderr: (await once(child, 'error'))[0].message };
  const release = scratch.adopt(pid);

  // A tool that fails early stops reading. Its own words say more than the broken pipe.
  child.stdin.on('error', () => {});
  if (onStart) onStart(pid, child.stdin);
  else child.stdin.end(command.stdin ?? '');
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
    // Half a line of a log would pass for the tool's last words.
    if (stderr.length > KEPT_STDERR) stderr = stderr.slice(-KEPT_STDERR).replace(/^.*\n/, '');
  });
  if (onLog) readLines(child.stderr, onLog);
  readLines(child.stdout, onLog ? (line) => afterPendingReads().then(() => onLine(line)) : onLine);
  const drained = Promise.all([closed(child.stdout), closed(child.stderr)]);

  const exited = new Promise<number | null>((resolve) => child.once('exit', resolve));
  await Promise.race([exited, once(stop, 'abort')]);
  if (stop.aborted) {
    // SIGTERM first, so that a tool in the middle of saving its login can finish.
    signalGroup(pid, 'SIGTERM');
    await within(GRACE_MS, exited);
  }
  signalGroup(pid, 'SIGKILL');
  const exitCode = await exited;
  // A grandchild that left the group may hold the pipes for ever.
  if (!stop.aborted) await within(GRACE_MS, drained);
  await afterPendingReads();
  child.stdin.destroy();
  child.stdout.destroy();
  child.stderr.destroy();
  release();
  return { exitCode, stderr };
}

/** Windows needs execa, which quotes safely for npm's `.cmd` shims. Elsewhere it would only double our start-up. */
async function starter(): Promise<(command: Command) => ChildProcessWithoutNullStreams> {
  if (!windows) return ({ executable, args, cwd, env }) => spawn(executable, args, { cwd, env, detached: true });
  const { execa } = await import('execa');
  return ({ executable, args, cwd, env }) => {
    const child = execa(executable, args, { cwd, env, extendEnv: false, buffer: false, reject: false });
    if (child.pid === undefined) throw new Error(`${executable} could not be started.`);
    return child as unknown as ChildProcessWithoutNullStreams;
  };
}

function readLines(input: Readable, onLine: (line: string) => void): void {
  createInterface({ input })
    .on('line', onLine)
    .on('error', () => {});
}

/** Every pipe is read once between two turns of the event loop. */
async function afterPendingReads(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

function closed(stream: Readable): Promise<void> {
  return new Promise((resolve) => stream.once('close', resolve));
}

async function within(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  // The immediate lets output that is already waiting be read first, however busy the machine.
  const expired = new Promise((resolve) => {
    timer = setTimeout(() => setImmediate(resolve), ms);
  });
  await Promise.race([work, expired]);
  clearTimeout(timer);
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    if (!windows) process.kill(-pid, signal);
    else if (signal === 'SIGTERM')
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
  } catch {
    // The group is already gone.
  }
}
