import { execFileSync } from 'node:child_process';
import { readlinkSync } from 'node:fs';

export interface Process {
  pid: number;
  command: string;
}

/** The live processes that name a world's private folder in their arguments or, on Linux, work in it. */
export function processesIn(root: string): Process[] {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,stat=,args='], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return [...table.matchAll(/^ *(\d+) +[^Z ]\S* +(.*)$/gm)]
    .map(([, pid, command]) => ({ pid: Number(pid), command: `${command}` }))
    .filter(({ pid, command }) => pid !== process.pid && `${command} ${workingFolder(pid)}`.includes(root));
}

function workingFolder(pid: number): string {
  try {
    return readlinkSync(`/proc/${pid}/cwd`);
  } catch {
    return '';
  }
}

export function endProcess(pid: number) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It ended by itself in the meantime.
  }
}
