import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Env, Exit } from '@adv-review/adapters/types';
import { execa } from 'execa';
import { succeeds } from './files.ts';

/** Starts every process. It gets only the variables that it is given, and how it ended is a value. */
// `cleanup` would take over the signals of the program that hosts us, and still not cover SIGKILL.
export const startProcess = execa({ extendEnv: false, reject: false, cleanup: false });

interface Command {
  executable: string;
  args: readonly string[];
  /** The child's whole environment. */
  env: Env;
  cwd: string;
  stdin?: string;
}

interface Listeners {
  /** Has the process group ended too, should this process die first. Call the result once the group is gone. */
  adopt(group: number): () => void;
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
  { executable, args, cwd, env, stdin = '' }: Command,
  { adopt, stop, onLine, onLog, onStart }: Listeners,
): Promise<Omit<Exit, 'stdout'>> {
  if (stop.aborted) return { exitCode: null, stderr: '' };
  const child = startProcess(executable, args, { cwd, env, detached: !windows, buffer: false });
  const { pid } = child;
  if (pid === undefined) return { exitCode: null, stderr: (await child).originalMessage ?? '' };
  const release = adopt(pid);

  if (onStart) onStart(pid, child.stdin);
  else child.stdin.end(stdin);
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
    // Half a line of a log would pass for the tool's last words.
    if (stderr.length > KEPT_STDERR) stderr = stderr.slice(-KEPT_STDERR).replace(/^.*\n/, '');
  });
  if (onLog) readLines(child.stderr, onLog);
  readLines(child.stdout, onLog ? (line) => afterPendingReads().then(() => onLine(line)) : onLine);

  // Awaiting `child` also waits for its pipes, which a grandchild that left the group may hold for ever.
  const exited = new Promise<number | null>((resolve) => child.once('exit', resolve));
  await Promise.race([exited, once(stop, 'abort')]);
  if (stop.aborted) {
    // SIGTERM first, so that a tool in the middle of saving its login can finish.
    if (windows)
      await startProcess('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', extendEnv: true });
    else sendSignal(-pid, 'SIGTERM');
    await within(GRACE_MS, exited);
  }
  if (!windows) sendSignal(-pid, 'SIGKILL');
  const exitCode = await exited;
  if (!stop.aborted) await within(GRACE_MS, child);
  await afterPendingReads();
  for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  release();
  return { exitCode, stderr };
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

function within(ms: number, work: Promise<unknown>): Promise<unknown> {
  // The extra turn lets output that is already waiting be read first, however busy the machine.
  return Promise.race([work, sleep(ms, undefined, { ref: false }).then(nextTurn)]);
}

/** A negative `pid` names a process group. False when it is already gone. */
export const sendSignal = (pid: number, signal: NodeJS.Signals) => succeeds(() => process.kill(pid, signal));
