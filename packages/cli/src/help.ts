import yargs, { type Argv } from 'yargs';
import { version } from '../../../package.json';
import type { Command } from './command.ts';
import { commands } from './commands/index.ts';

const USAGE = `$0 <command>

Sends a plan, diff or pull request to a different vendor's model for an adversarial review.`;

const EPILOGUE = `Exit codes: 0 nothing blocks, 1 error, 2 degraded (no independent review), 3 blocking findings or a partial review, 4 still running.

For a command's flags and examples: adv-review COMMAND --help`;

/** Prints help, the version or shell completions. */
export async function help(argv: string[]): Promise<void> {
  const parser = yargs(argv[0] === 'help' || argv.length === 0 ? [...argv.slice(1), '--help'] : argv)
    .scriptName('adv-review')
    .usage(USAGE)
    .locale('en')
    .version(version)
    .alias('help', 'h')
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .exitProcess(false);
  for (const command of commands)
    parser.command(command.usage, command.summary, (builder) => describe(builder, command));
  await parser.completion('completion', 'Print a completion script for bash or zsh').epilogue(EPILOGUE).parseAsync();
}

function describe(builder: Argv, { positionals = {}, flags, examples }: Command): Argv {
  for (const [name, meaning] of Object.entries(positionals)) {
    builder.positional(name, { type: 'string', describe: meaning });
  }
  return builder.options(flags).example(examples.map(([line, meaning]) => [`# ${meaning}\nadv-review ${line}`]));
}
