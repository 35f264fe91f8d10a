import { findProgram, trustedPath } from '../../git/trusted-path.ts';
import { type Context, InputError } from '../../model/context.ts';
import { startProcess } from '../../system/process.ts';
import { temporaryFolder } from '../../system/scratch.ts';

export const DEADLINE_MS = 60_000;

// An undefined value removes a variable that would colour or interleave what gh prints.
const QUIET = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  NO_COLOR: '1',
  GH_FORCE_TTY: undefined,
  CLICOLOR_FORCE: undefined,
  GH_DEBUG: undefined,
  DEBUG: undefined,
};

export function findGh(context: Context): string {
  const path = findProgram('gh', context);
  if (path) return path;
  throw new InputError(
    'The GitHub CLI, gh, is not on PATH. Install it (https://cli.github.com) and run: gh auth login',
  );
}

/** Runs a short command outside the repository, with the user's own environment, which holds their GitHub login. */
export async function runProgram(path: string, args: string[], context: Context, input = '') {
  const child = startProcess(path, args, {
    input,
    cwd: temporaryFolder(context.env),
    env: { ...context.env, ...QUIET, PATH: trustedPath(context) },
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
