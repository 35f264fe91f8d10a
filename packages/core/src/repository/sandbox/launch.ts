// Starts one command in a sandbox, and holds it to its limits.
import { once } from 'node:events';
import { statfsSync, writeFileSync } from 'node:fs';
import { freemem } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '@adv-review/adapters/types';
import { findProgram } from '../../git/trusted-path.ts';
import { oneLine } from '../../system/controls.ts';
import { sendSignal, startProcess } from '../../system/process.ts';
import { shellWord } from '../../system/template.ts';
import type { Confinement, Layout } from './layout.ts';

/** `killed`: something other than our limits ended the sandbox. */
export type StopReason = 'time' | 'output' | 'memory' | 'disk' | 'processes' | 'killed';

export type Outcome =
  | { kind: 'exited'; exitCode: number; output: string }
  | { kind: 'stopped'; why: StopReason; output: string }
  /** The command never started, so this says nothing about the code. */
  | { kind: 'broken'; problem: string };

export interface Launch {
  /** Shell lines that run inside the sandbox first. If one fails, the run is broken. */
  setup: string[];
  command: string;
  env: Env;
  timeoutMs: number;
}

const MAX_OUTPUT_BYTES = 50e6;
const KEPT_BYTES = 200_000;
const MAX_PROCESSES = 2000;
const MAX_THREADS = 10_000;
const START_LIMIT_MS = 120_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const WATCH_EVERY_MS = 200;
/** For output that is still on its way. Only on macOS can a daemon keep it open for all of that time. */
const DRAIN_MS = 3000;

const LAUNCHER = [
  // A file or socket that whoever started us left open would still be open inside. Dash cannot close one above 9.
  `for open in /dev/fd/*; do open=\${open##*/}; [ "$open" -le 3 ] || eval "exec $open>&-"; done`,
  // Node's pipes are sockets, and with those `> /dev/stderr` fails. So the output passes through a real one.
  '[ -p "$0" ] || mkfifo "$0" || exit',
  'cat "$0" 3>&- &',
  'exec "$@" >"$0" 2>&1',
].join('\n');

/**
 * Whether the command started is said on a channel that is closed before it does, so that it cannot take that back.
 * It waits for our answer there: had we died, the sandbox might not yet have been tied to our life.
 */
function writeScript({ setup, command, env }: Launch): string {
  return [
    'set -e',
    ...setup,
    'ulimit -c 0',
    // For a storm that is too quick for our watch. Dash has another flag, and a lower limit stays.
    `{ ulimit -u ${MAX_THREADS} || ulimit -p ${MAX_THREADS}; } 2>/dev/null || :`,
    'shell=$(command -v bash || echo /bin/sh)',
    ...Object.entries(env).map(([name, value = '']) => `export ${name}=${shellWord(value)}`),
    'echo >&3',
    'read -r answer <&3',
    'exec 3>&-',
    'set +e',
    `"$shell" -c ${shellWord(command)} "\${shell##*/}"`,
    'exit $?',
  ].join('\n');
}

/** `output` is not masked yet. Nothing of the run is left running on return. */
export async function launch(layout: Layout, confinement: Confinement, job: Launch, signal: AbortSignal) {
  signal.throwIfAborted();
  const findExcess = watchMachine(layout.folder);
  const script = join(layout.staged, 'start.sh');
  writeFileSync(script, writeScript(job));
  const args = ['-c', LAUNCHER, join(layout.folder, 'output'), ...confinement.args, '/bin/sh', script];
  const env = { PATH: layout.systemPath };
  const child = startProcess(findProgram('bash', { env, cwd: '/' }) ?? '/bin/sh', args, {
    // Linux's sandbox changes folder by itself, since its copy is not there yet.
    cwd: confinement.top === layout.root ? '/' : confinement.top,
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    detached: true,
    buffer: false,
  });
  const { pid } = child;
  if (pid === undefined) return broken((await child).originalMessage ?? '');
  const release = layout.adopt(pid);
  const exited = new Promise<number | null>((resolve) => child.once('exit', resolve));

  let why: StopReason | undefined;
  const kill = () => sendSignal(-pid, 'SIGKILL');
  const stop = (reason?: StopReason) => {
    why ??= reason;
    if (reason) kill();
  };
  const output = keepEnd(() => stop('output'));
  for (const stream of [child.stdout, child.stderr]) stream.on('data', output.add);
  const drained = once(child.stdout, 'end').catch(() => {});

  let hasStarted = false;
  let timer = setTimeout(stop, START_LIMIT_MS, 'time');
  let watch: NodeJS.Timeout | undefined;
  const channel = child.stdio[3] as unknown as Duplex;
  channel.once('data', () => {
    if (why || signal.aborted || child.exitCode !== null || child.signalCode) return;
    hasStarted = true;
    clearTimeout(timer);
    timer = setTimeout(stop, Math.min(job.timeoutMs, MAX_TIMER_MS), 'time');
    watch = setInterval(() => stop(findExcess(confinement.countProcesses?.(pid))), WATCH_EVERY_MS);
    channel.write('\n');
  });
  signal.addEventListener('abort', kill);

  const exitCode = await exited;
  clearTimeout(timer);
  clearInterval(watch);
  await confinement.endStrays?.();
  await Promise.race([drained, sleep(DRAIN_MS, null, { ref: false })]);
  kill();
  signal.removeEventListener('abort', kill);
  for (const stream of [child.stdout, child.stderr, channel]) stream.destroy();
  release();

  signal.throwIfAborted();
  if (!hasStarted) return broken(output.text() || `The sandbox did not start (${why ?? `exit ${exitCode}`}).`);
  if (why || exitCode === null) return { kind: 'stopped', why: why ?? 'killed', output: output.text() } as const;
  return { kind: 'exited', exitCode, output: output.text() } as const;
}

export const broken = (problem: string): Outcome => ({ kind: 'broken', problem: oneLine(problem).slice(0, 1000) });

function keepEnd(onExcess: () => void) {
  const chunks: Buffer[] = [];
  let [kept, total] = [0, 0];
  return {
    add(chunk: Buffer) {
      chunks.push(chunk);
      kept += chunk.length;
      total += chunk.length;
      if (total > MAX_OUTPUT_BYTES) onExcess();
      if (kept < 2 * KEPT_BYTES) return;
      chunks.splice(0, chunks.length, Buffer.concat(chunks).subarray(-KEPT_BYTES));
      kept = KEPT_BYTES;
    },
    text() {
      const text = Buffer.concat(chunks).toString();
      // The end of a credential that was cut in two would not be recognised.
      return total > kept ? text.replace(/^\S{0,10000}/, '') : text;
    },
  };
}

/** A run is stopped before the machine runs out: when a tenth is left of the memory or disk that was free. */
function watchMachine(folder: string): (processes?: number) => StopReason | undefined {
  const freeDisk = () => statfsSync(folder).bavail;
  // macOS keeps next to no memory free.
  const leastMemory = process.platform === 'linux' ? freemem() / 10 : 0;
  const leastDisk = freeDisk() / 10;
  return (processes = 0) => {
    if (processes > MAX_PROCESSES) return 'processes';
    if (freemem() < leastMemory) return 'memory';
    try {
      return freeDisk() < leastDisk ? 'disk' : undefined;
    } catch {
      // Something has cleared the temporary folder.
      return 'killed';
    }
  };
}
