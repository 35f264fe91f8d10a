import type { Readable } from 'node:stream';
import type { Env } from '@adv-review/adapters/types';
import { type Context, InputError } from '../model/context.ts';
import { startProcess } from '../system/process.ts';
import { findProgram } from './trusted-path.ts';

/** Where git runs. */
export interface Repository {
  root: string;
  context: Context;
  /** Config keys and values that override the user's. */
  config?: [string, string][];
  /** `config` turns each filter off. */
  filtersOff?: boolean;
  /** Variables on top of the context's, such as `GIT_INDEX_FILE`. */
  env?: Env;
}

interface GitOptions {
  input?: string | Buffer | Readable;
  /** Exit codes, besides 0, that are an answer and no failure. */
  accept?: number[];
}

const FIXED_CONFIG: [string, string][] = [
  ['core.fsmonitor', ''],
  ['core.hooksPath', '/dev/null'],
  ['core.quotePath', 'true'],
  ['core.safecrlf', 'false'],
  ['core.splitIndex', 'false'],
  ['core.bigFileThreshold', '50m'],
  ['color.ui', 'never'],
  ['diff.orderFile', '/dev/null'],
  ['diff.suppressBlankEmpty', 'false'],
  ['log.showSignature', 'false'],
];

// These say where git and the user's config are. Any other points at a repository or alters the output.
const KEPT_VARIABLE = /^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|SSH.*|SSL_.*|ASKPASS)$/;

/** Runs git and returns what it printed. A failure is an `InputError` in git's own words. */
export async function git(repository: Repository, args: string[], options?: GitOptions): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of gitStream(repository, args, options)) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

/** The same for a command that prints NUL-terminated fields. */
export async function gitFields(repository: Repository, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(repository, args, options)).split('\0').slice(0, -1);
}

/** Like `git`, as the output arrives. Leaving the loop ends git. */
export async function* gitStream(repository: Repository, args: string[], options?: GitOptions): AsyncGenerator<Buffer> {
  const { root, context } = repository;
  context.signal?.throwIfAborted();
  const child = startProcess(findGit(repository), args, {
    cwd: root,
    env: gitEnv(repository),
    ...(options?.input ? { input: options.input } : { stdin: 'ignore' }),
    buffer: { stdout: false },
    cancelSignal: context.signal,
  });
  try {
    yield* child.stdout;
    const { exitCode, signal, originalMessage, stderr = '' } = await child;
    context.signal?.throwIfAborted();
    if (exitCode === 0 || (exitCode && options?.accept?.includes(exitCode))) return;
    const complaint = stderr.slice(-4000);
    if (complaint.includes('bogus format in GIT_CONFIG_PARAMETERS'))
      throw new InputError('git is older than 2.31, so its hooks and filters cannot be turned off. Upgrade git.');
    const words = complaint.slice(Math.max(0, complaint.search(/^(fatal|error):/m))).replace(/\s+/g, ' ');
    throw new InputError(`git ${args[0]} failed: ${words.trim() || exitCode || signal || originalMessage}`);
  } finally {
    if (child.pid !== undefined) child.kill();
  }
}

function findGit({ root, context }: Repository): string {
  const path = findProgram('git', { env: context.env, cwd: root });
  if (!path) throw new InputError('git is not on PATH. Install git, or run outside the repository.');
  return path;
}

function gitEnv({ root, context, config = [], env: extra }: Repository): Env {
  const env = Object.fromEntries(
    Object.entries(context.env).filter(([name]) => !name.startsWith('GIT_') || KEPT_VARIABLE.test(name)),
  );
  // Unlike `-c`, these take a key that holds `=`.
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of [...FIXED_CONFIG, ...config]) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return {
    ...env,
    GIT_CONFIG_COUNT: String(count),
    // Before 2.31, git overlooks the count in silence. It refuses this form, which came with the same release.
    GIT_CONFIG_PARAMETERS: "'color.ui'='never'",
    GIT_WORK_TREE: root,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_FLUSH: '0',
    LC_ALL: 'C',
    ...extra,
  };
}

/** For work that can go on without git: it may be missing, or refuse a repository that another user owns. */
export function unlessGitFails<T>(work: Promise<T>): Promise<T | null> {
  return work.catch((error) => {
    if (error instanceof InputError) return null;
    throw error;
  });
}

/** For a command that answers with one line, or with exit code 1 and nothing. */
export async function gitLine(repository: Repository, args: string[]): Promise<string | null> {
  return (await git(repository, args, { accept: [1] })).replace(/\n$/, '') || null;
}

/** The input of a command that is given `-z --stdin`. */
export const asFields = (paths: string[]): string => paths.map((path) => `${path}\0`).join('');

/** The path in an entry of `ls-files --stage` or `ls-tree`. */
export const pathIn = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
