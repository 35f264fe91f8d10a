import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import type { ScriptedModel } from '../model/server.ts';
import { endProcess, type Process, processesIn } from './processes.ts';
import { CLI, findProgram, productNode, SYSTEM_PROGRAMS } from './programs.ts';
import type { ToolName } from './tools.ts';

/** An undefined value removes the variable. */
export type Variables = Record<string, string | undefined>;
/** Null removes the file. */
export type Files = Record<string, string | Uint8Array | null>;

export interface RunOptions {
  input?: string | Uint8Array;
  env?: Variables;
  /** Absolute, or relative to the project. */
  cwd?: string;
  /** Without `input`, stdin is closed, unless this keeps it an open pipe or gives the user's own. */
  stdin?: 'pipe' | 'inherit';
  stdout?: 'inherit';
  stderr?: 'inherit';
}

const open = new Set<World>();

export function closeWorlds() {
  for (const world of open) world.close();
}
process.on('exit', closeWorlds);
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.once(signal, () => {
    closeWorlds();
    process.kill(process.pid, signal);
  });
}

/** A user's machine in miniature, which shares no file, variable or program with the real one unless told to. */
export class World {
  // Not under /tmp, which the vendors' sandboxes leave writable.
  readonly root = realpathSync(mkdtempSync(join(existsSync('/var/tmp') ? '/var/tmp' : tmpdir(), 'adv-world-')));
  readonly home = join(this.root, 'home');
  readonly tmp = join(this.root, 'tmp');
  readonly project = join(this.root, 'project');
  readonly bin = join(this.root, 'bin');
  readonly env: Variables;
  /** The scripted model behind each installed tool. They are closed with the world. */
  readonly models = {} as Record<ToolName | 'agy' | 'api', ScriptedModel>;
  /** Its `otherRequests` are the attempts to reach a real host. */
  readonly proxy: ScriptedModel;
  /** Other servers to close with the world. */
  readonly servers: { close(): void }[] = [];
  readonly #running = new Set<number>();

  constructor(proxy: ScriptedModel) {
    open.add(this);
    this.proxy = proxy;
    for (const folder of [this.home, this.tmp, this.project, this.bin]) mkdirSync(folder);
    this.addExecutable('node', [productNode()]);
    this.addSystemPrograms(...SYSTEM_PROGRAMS);
    this.write({ '~/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n' });
    // Hosts start login shells, and the system's profile would put this machine's own programs on the PATH.
    this.write({ '~/.bash_profile': `PATH='${this.bin}'\n` });
    this.env = {
      HOME: this.home,
      TMPDIR: this.tmp,
      PATH: this.bin,
      SHELL: join(this.bin, 'bash'),
      LANG: 'C.UTF-8',
      GIT_CONFIG_NOSYSTEM: '1',
      HTTP_PROXY: proxy.url,
      HTTPS_PROXY: proxy.url,
      NO_PROXY: '127.0.0.1,localhost',
      // The tests may themselves run under an agent, which the process tree would give away.
      ADVERSARIAL_REVIEW_HOST: 'unknown',
    };
  }

  /** Relative to the project, or to HOME after `~/`. */
  path(name: string): string {
    return name.startsWith('~/') ? join(this.home, name.slice(2)) : resolve(this.project, name);
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path, { recursive: true });
      else writeFileSync(path, content);
    }
  }

  git(...args: string[]): string {
    const options = { cwd: this.project, env: this.env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 } as const;
    return execFileSync(join(this.bin, 'git'), args, options).trimEnd();
  }

  /** Commits everything, in a new repository if need be, and returns the commit's id. */
  commit(files: Files = {}, message = 'Change'): string {
    if (!existsSync(this.path('.git'))) this.git('init');
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** Puts `name` on the PATH: a link to one program, or a shim for a command with leading arguments. */
  addExecutable(name: string, command: string[]): string {
    const path = join(this.bin, name);
    rmSync(path, { force: true });
    if (command.length === 1) symlinkSync(`${command[0]}`, path);
    else {
      const words = command.map((word) => `'${word.replaceAll("'", `'\\''`)}'`);
      writeFileSync(path, `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, { mode: 0o755 });
    }
    return path;
  }

  /** Links those of the named programs that this machine has. */
  addSystemPrograms(...names: string[]) {
    for (const name of names) {
      const path = findProgram(name);
      if (path) this.addExecutable(name, [path]);
    }
  }

  /** Starts any program of the world. Await it for `{exitCode, stdout, stderr}`; it never rejects. */
  exec(program: string, args: string[] = [], { env, cwd = '.', ...streams }: RunOptions = {}) {
    const child = execa(program, args, {
      ...(streams.input === undefined && { stdin: 'ignore' }),
      ...streams,
      cwd: this.path(cwd),
      env: { ...this.env, ...env },
      extendEnv: false,
      reject: false,
      stripFinalNewline: false,
      forceKillAfterDelay: false,
    });
    const { pid } = child;
    if (pid) {
      this.#running.add(pid);
      child.once('exit', () => this.#running.delete(pid));
    }
    return child;
  }

  /** Starts the built CLI. The result has `pid`, `kill(signal)` and the streams, and can be awaited. */
  start(args: string[], options?: RunOptions) {
    return this.exec('node', [CLI, ...args], options);
  }

  /** Runs the built CLI to its end. `json` is its stdout, parsed. */
  async run(args: string[], options?: RunOptions) {
    const { exitCode, signal, stdout = '', stderr = '', durationMs } = await this.start(args, options);
    const result = { exitCode, signal, stdout, stderr, durationMs };
    const get = () => {
      if (!/^[[{]/.test(stdout)) throw new Error(`No JSON on stdout: ${JSON.stringify(result, null, 2)}`);
      return JSON.parse(stdout);
    };
    return Object.defineProperty(result, 'json', { get }) as typeof result & { json: ReturnType<typeof get> };
  }

  processes(): Process[] {
    return processesIn(this.root);
  }

  /** The processes that are still there after some time to end. */
  async leftovers(graceMs = 5000): Promise<Process[]> {
    const deadline = Date.now() + graceMs;
    while (this.processes().length > 0 && Date.now() < deadline) await sleep(50);
    return this.processes();
  }

  /** Happens by itself after a test file, and when the process exits. */
  close() {
    if (!open.delete(this)) return;
    for (const pid of [...this.#running, ...this.processes().map(({ pid }) => pid)]) endProcess(pid);
    for (const server of [this.proxy, ...Object.values(this.models), ...this.servers]) server.close();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
