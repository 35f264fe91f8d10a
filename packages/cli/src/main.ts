import { InputError } from '@adv-review/core/model/context';
import { printError, printJson } from './output.ts';
import { parse } from './parse.ts';
import { interruption } from './signals.ts';

// A reader that has seen enough, such as `head`, is no fault of ours, and the exit code still tells the verdict.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || error.code === 'ERR_STREAM_DESTROYED') return;
  printError(`The result could not be written: ${error.message}`);
  process.exit(1);
});

async function main(): Promise<number> {
  const argv = process.argv.slice(2);
  const parsed = parse(argv);
  if (parsed) return parsed.command.run(parsed.args, { env: process.env, cwd: process.cwd(), signal: interruption() });
  await (await import('./help.ts')).help(argv);
  return 0;
}

/** A script that asked for JSON gets a `failed` result, also when the command never began. */
async function refuse(error: InputError): Promise<void> {
  printError(error.message);
  if (!/ --(json|format[ =]json)( |$)/.test(` ${process.argv.slice(2).join(' ')}`)) return;
  const { asResult } = await import('@adv-review/core/workflows/common/results');
  printJson(await asResult('review', { env: process.env, cwd: '.' }, () => Promise.reject(error)));
}

// Should the event loop ever run dry before a command has ended, that must not read as a pass.
process.exitCode = 1;
main().then(
  (code) => {
    process.exitCode = code;
  },
  (error: Error) => {
    if (error instanceof InputError) return refuse(error);
    return error.name === 'AbortError' ? printError('Interrupted.') : console.error(error);
  },
);
