import { readlinkSync, statSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import { findProgram } from '../../../git/trusted-path.ts';
import { listFolder, readIfThere, unlessRefused } from '../../../system/files.ts';
import { startProcess } from '../../../system/process.ts';

export interface Process {
  pid: number;
  /** The first word of its command line. */
  name: string;
  executable: string;
  args: string[];
  /** As it was started with. Empty for another user's process. */
  env: Env;
  cwd: string | undefined;
  /** It has another user, file system or network than we do. */
  isApart: boolean;
}

/** A way to read the system's processes. */
export interface ProcessTable {
  /** Each process's id, with its parent's. */
  parents(): Promise<Map<number, number>>;
  /** Undefined for one that has ended, or is just turning into another program. */
  read(pid: number): Promise<Process | undefined>;
}

/** `root` and all that descend from it, parents first. */
export async function familyOf(root: number, table: ProcessTable): Promise<number[]> {
  const parents = [...(await table.parents())];
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of parents) if (parent === member) family.add(pid);
  return [...family];
}

const variables = (entries: readonly string[]): Env =>
  Object.fromEntries(entries.flatMap((entry) => (entry.includes('=') ? [entry.split(/=(.*)/s, 2)] : [])));

const link = (path: string) => unlessRefused(() => readlinkSync(path));

/** Linux's own, which is exact. */
export function procTable(): ProcessTable {
  const parents = new Map<number, number>();
  const list = (path: string) => readIfThere(path)?.split('\0').slice(0, -1) ?? [];
  return {
    async parents() {
      for (const pid of listFolder('/proc').map(Number)) {
        if (pid && !parents.has(pid))
          parents.set(pid, Number(/.*\) \S (\d+)/s.exec(readIfThere(`/proc/${pid}/stat`) ?? '')?.[1]));
      }
      return parents;
    },
    async read(pid) {
      const words = list(`/proc/${pid}/cmdline`);
      const executable = link(`/proc/${pid}/exe`);
      const env = list(`/proc/${pid}/environ`);
      const cwd = link(`/proc/${pid}/cwd`);
      const isApart =
        ['mnt', 'net'].some((kind) => link(`/proc/${pid}/ns/${kind}`) !== link(`/proc/self/ns/${kind}`)) ||
        statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid !== process.getuid?.();
      const [name, ...args] = words;
      if (!name || list(`/proc/${pid}/cmdline`).join() !== words.join()) return undefined;
      return { pid, name, executable: executable ?? name, args, env: variables(env), cwd, isApart };
    },
  };
}

/** For macOS. `ps` joins the words of a command with spaces, so `known` ones help to part them again. */
export function psTable(known: readonly string[]): ProcessTable {
  async function ps(...args: string[]) {
    const { failed, stdout } = await startProcess('/bin/ps', args, { env: { LC_ALL: 'en_US.UTF-8' }, stdin: 'ignore' });
    return failed ? '' : stdout.trim();
  }
  return {
    async parents() {
      const rows = (await ps('-A', '-o', 'pid=', '-o', 'ppid=')).matchAll(/(\d+) +(\d+)/g);
      return new Map([...rows].map(([, pid, parent]) => [Number(pid), Number(parent)]));
    },
    async read(pid) {
      const show = (style: string) => ps(style, '-o', 'args=', '-p', String(pid));
      const [line, whole] = await Promise.all([show('ww'), show('eww')]);
      if (!line || !whole.startsWith(`${line} `)) return undefined;
      const env = variables(whole.slice(line.length + 1).split(/ (?=[A-Za-z_]\w*=)/));
      const [name = '', ...args] = splitCommand(line, known);
      return {
        pid,
        name,
        executable: findProgram(name, { env, cwd: '/' }) ?? name,
        args,
        env,
        cwd: env.PWD,
        isApart: false,
      };
    },
  };
}

/** A space parts two words only beside an option or a known word, or before an absolute path. */
export function splitCommand(line: string, known: readonly string[]): string[] {
  const words: string[] = [];
  for (const piece of line.split(' ')) {
    const last = words.at(-1);
    const isNew = last === undefined || /^-[\w-]+$/.test(last) || known.includes(last);
    if (isNew || /^[-/]/.test(piece) || known.includes(piece)) words.push(piece);
    else words.push(`${words.pop()} ${piece}`);
  }
  return words;
}
