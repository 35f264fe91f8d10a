import { InputError } from '@adv-review/core';
import { printError } from './output.ts';
import { interruption } from './signals.ts';
import { readHookInput } from './stdin.ts';

/** The stop hook as `install` writes it. */
const STOP_HOOK = /^hook stop --host \w+( --deadline [1-9]\d*m)?( --strict)?$/;

// A reader that has seen enough, such as `head`, is no fault of ours, and the exit code still tells the verdict.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || error.code === 'ERR_STREAM_DESTROYED') return;
  printError(`The result could not be written: ${error.message}`);
  process.exit(1);
});

async function main(argv: string[]): Promise<number> {
  const context = { env: process.env, cwd: process.cwd(), signal: interruption() };
  // These two lines run so often that loading yargs would be felt.
  const line = argv.join(' ');
  if (STOP_HOOK.test(line)) {
    const { isIdleStop } = await import('@adv-review/core/idle');
    if (await isIdleStop(readHookInput(undefined, context), context)) return 0;
  }
  if (line === 'detect-host') return (await import('./commands/detect-host.ts')).default.run({}, context);
  return (await import('./program.ts')).runProgram(argv, context);
}

// Should the event loop ever run dry before a command has ended, that must not read as a pass.
process.exitCode = 1;
main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: Error) => {
    if (error instanceof InputError) return printError(error.message);
    return error.name === 'AbortError' ? printError('Interrupted.') : console.error(error);
  },
);
