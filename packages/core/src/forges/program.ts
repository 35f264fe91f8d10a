import type { Env } from '@adv-review/adapters/types';
import { trustedPath } from '../git/trusted-path.ts';
import type { Context } from '../model/context.ts';
import { startProcess } from '../system/process.ts';
import { temporaryFolder } from '../system/scratch.ts';

export const DEADLINE_MS = 60_000;

// An undefined value removes a variable that would colour or interleave what the program prints.
const QUIET = { NO_COLOR: '1', CLICOLOR_FORCE: undefined, DEBUG: undefined };

/** Runs a short command outside the repository, with the user's own environment, which holds their login. */
export async function runProgram(
  path: string,
  args: string[],
  context: Context,
  given: { input?: string; env?: Env } = {},
) {
  const child = startProcess(path, args, {
    input: given.input ?? '',
    cwd: temporaryFolder(context.env),
    env: { ...context.env, ...QUIET, ...given.env, PATH: trustedPath(context) },
    cancelSignal: context.signal,
    timeout: DEADLINE_MS,
    killSignal: 'SIGKILL',
    stripFinalNewline: false,
  });
  // Behind a shim that was killed, the real program still holds the pipes, and execa would wait for them.
  child.once('exit', (_, signal) => {
    if (signal) for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  });
  const { exitCode, timedOut, stdout, stderr, originalMessage } = await child;
  context.signal?.throwIfAborted();
  return { exitCode, timedOut, stdout, stderr: stderr || originalMessage || 'it ended without a word' };
}
