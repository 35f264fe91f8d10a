import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Env, Flag, Reviewer } from '@adv-review/adapters/types';
import { type Context, withDeadline } from '../../../model/context.ts';
import { runProcess, sendSignal } from '../../../system/process.ts';
import { withScratch } from '../../../system/scratch.ts';
import { familyOf, type Process, type ProcessTable, procTable, psTable } from './processes.ts';
import { isInterpreter, isProgram } from './source.ts';

export interface Trial {
  reviewer: Reviewer;
  command: string;
  args: readonly string[];
  env: Env;
  /** An empty folder, unless given. */
  cwd?: string;
  deadlineMs: number;
}

/** What came of starting the user's command. */
export type Outcome =
  /** It started the vendor's program, with `start` and then `args`. `cwd` is set if it changed folder for that. */
  | { kind: 'program'; start: [string, ...string[]]; args: string[]; env: Env; cwd?: string }
  /** It handed the call to something that cannot be looked into, such as a container or another machine. */
  | { kind: 'elsewhere'; by: string }
  /** A script took the prompt itself. */
  | { kind: 'script' }
  | { kind: 'ended'; stderr: string }
  | { kind: 'silent' };

// Node gives a child a socket for stdin, which a tool cannot open as /dev/stdin.
const THROUGH_PIPE = 'command -p cat | "$0" "$@"';
// More than the pipes hold, so that it is all written only once somebody reads the prompt.
const BLANK_PROMPT = ' '.repeat(2 ** 20);
const POLL_MS = 4;
const TIDY_UP_MS = 300;

/**
 * Starts the user's command as a review would, but without a prompt, and halts the vendor's program as soon as it
 * appears. Until `use` returns the command goes on waiting for it, so a tunnel or a file that it set up is there.
 */
export function withTrial<T>(trial: Trial, context: Context, use: (outcome: Outcome) => Promise<T>): Promise<T> {
  const { command, args, env } = trial;
  const table = process.platform === 'linux' ? procTable() : psTable(args);
  return withScratch(context.env, async (scratch) => {
    const cwd = trial.cwd ?? scratch.path;
    const over = new AbortController();
    const state: State = { isRead: false };
    let hangUp = () => {};
    const exit = runProcess(
      { executable: '/bin/sh', args: ['-c', THROUGH_PIPE, command, ...args], env, cwd },
      {
        adopt: scratch.adopt,
        stop: withDeadline(context, over.signal).signal,
        onLine() {},
        onStart(pid, stdin) {
          state.pid = pid;
          hangUp = () => stdin.destroy();
          stdin.write(BLANK_PROMPT, (error) => {
            state.isRead = !error;
          });
        },
      },
    ).then(({ stderr }) => {
      state.stderr = stderr;
    });

    let halted: number | undefined;
    try {
      const { outcome, pid } = await watch({ ...trial, cwd }, state, table);
      halted = pid;
      if (halted) sendSignal(halted, 'SIGSTOP');
      else over.abort();
      return await use(outcome);
    } finally {
      // The program goes first, so that the command can end in its own way and remove what it made.
      if (halted && state.stderr === undefined) {
        for (const pid of await familyOf(halted, table)) sendSignal(pid, 'SIGKILL');
        hangUp();
        await Promise.race([exit, sleep(TIDY_UP_MS, undefined, { ref: false })]);
      }
      over.abort();
      await exit;
    }
  });
}

interface State {
  pid?: number;
  isRead: boolean;
  /** Set once the command has ended. */
  stderr?: string;
}

async function watch(trial: Trial, state: State, table: ProcessTable): Promise<{ outcome: Outcome; pid?: number }> {
  const isCall = ({ args }: Process) => args.join(' ').includes(trial.args.join(' '));
  for (const deadline = Date.now() + trial.deadlineMs; Date.now() < deadline; await sleep(POLL_MS)) {
    const { pid, isRead, stderr } = state;
    if (stderr !== undefined) return { outcome: { kind: 'ended', stderr } };
    const family = (await Promise.all((pid ? await familyOf(pid, table) : []).map(table.read))).flatMap(
      (each) => each ?? [],
    );
    for (const member of family) {
      const outcome = asProgram(member, trial);
      // The command may first run the program for something else, such as its version.
      if (outcome && (isRead || trial.args.every((arg) => member.args.includes(arg))))
        return { outcome, pid: member.pid };
    }
    if (!isRead) continue;
    // A process title can take the place of the whole command line.
    if (family.some(({ name, args }) => name === trial.reviewer.command && args.join('') === ''))
      return { outcome: { kind: 'elsewhere', by: 'a process that hides its options' } };
    const last = family.findLast(isCall)?.executable;
    return { outcome: !last || isInterpreter(last) ? { kind: 'script' } : { kind: 'elsewhere', by: last } };
  }
  return { outcome: { kind: 'silent' } };
}

function asProgram({ executable, args, env, cwd = '/', isApart }: Process, trial: Trial): Outcome | undefined {
  const scriptAt = isInterpreter(executable) ? args.findIndex((arg) => !arg.startsWith('-')) : -1;
  const program = scriptAt < 0 ? executable : resolve(cwd, args[scriptAt] ?? '');
  if (!isProgram(program, trial.reviewer)) return undefined;
  if (isApart) return { kind: 'elsewhere', by: 'a sandbox or another user' };
  const start: [string, ...string[]] = scriptAt < 0 ? [program] : [executable, ...args.slice(0, scriptAt), program];
  return { kind: 'program', start, args: args.slice(scriptAt + 1), env, cwd: cwd === trial.cwd ? undefined : cwd };
}

// What shells, version managers and the tools' own launchers set on the way.
const INCIDENTAL =
  /^(PATH|NODE_PATH|NODE|SHLVL|_|PWD|OLDPWD|INIT_CWD|COLOR|EDITOR|LC_CTYPE|__CF_\w+|npm_\w+|\w+_MANAGED_(BY|PACKAGE)_\w+|_*(ASDF|MISE|VOLTA|NODENV|NVM|FNM|PROTO)_\w+)$/;

/** The variables that were set, changed or removed. */
export function changedVariables(given: Env, seen: Env): string[] {
  // A shell drops a variable whose name it could not spell.
  const names = Object.keys({ ...given, ...seen }).filter((name) => /^[A-Za-z_]\w*$/.test(name));
  return names.filter((name) => given[name] !== seen[name] && !INCIDENTAL.test(name));
}

/** The options that were put before, among or after ours. A word that follows no option has an empty name. */
export function addedFlags(given: readonly string[], seen: readonly string[]): Flag[] {
  const ours = new Set(given);
  const flags: Flag[] = [];
  let open: Flag | undefined;
  for (const word of seen) {
    const [, long, short, value] = /^(?:(--[^=]+)(?:=|$)|(-\w)=?)(.+)?$/s.exec(word) ?? [];
    const name = long ?? short;
    if (ours.delete(word)) open = undefined;
    else if (name) {
      open = { name, value };
      flags.push(open);
    } else if (open) open.value ??= word;
    else flags.push({ name: '', value: word });
  }
  return flags;
}
