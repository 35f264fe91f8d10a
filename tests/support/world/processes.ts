import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

export interface Process {
  pid: number;
  command: string;
}

/** The live processes that name a world's private folder in their arguments or, on Linux, work in it. */
export function processesIn(root: string): Process[] {
  // A slim Linux image has no ps, and macOS has no /proc.
  return (existsSync('/proc/self') ? fromProc() : fromPs())
    .filter(({ pid, command, folder }) => pid !== process.pid && `${command} ${folder}`.includes(root))
    .map(({ pid, command }) => ({ pid, command }));
}

function fromProc() {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trimEnd();
        return { pid: Number(pid), command, folder: readlinkSync(`/proc/${pid}/cwd`) };
      } catch {
        // It has ended, or is another user's.
        return [];
      }
    });
}

function fromPs() {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,stat=,args='], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return [...table.matchAll(/^ *(\d+) +[^Z ]\S* +(.*)$/gm)].map(([, pid, command]) => ({
    pid: Number(pid),
    command: `${command}`,
    folder: '',
  }));
}

export function endProcess(pid: number) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It ended by itself in the meantime.
  }
}
