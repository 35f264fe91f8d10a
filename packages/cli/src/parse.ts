import { InputError } from '@adv-review/core/context';
import { nearest, suggest } from '@adv-review/core/suggest';
import yargs, { type Argv } from 'yargs';
import { version } from '../../../package.json';
import type { Command } from './command.ts';
import { commands } from './commands/index.ts';

const nameOf = ({ usage }: Command) => usage.split(' ')[0] ?? '';

const EPILOGUE = `Exit codes: 0 nothing blocks, 1 error, 2 degraded (no independent review), 3 blocking findings or a partial review, 4 still running.

For a command's flags and examples: adv-review COMMAND --help`;

/** The command to run and its arguments. Undefined when yargs has answered by itself, as for `--help`. */
export async function parse(argv: string[]) {
  const [first = '--help'] = argv;
  const command = commands.find((each) => nameOf(each) === first);
  if (!command && !first.startsWith('-') && first !== 'completion' && first !== 'help') {
    throw new InputError(`There is no command ${JSON.stringify(first)}. ${suggest(first, commands.map(nameOf))}`);
  }

  let args: Record<string, unknown> | undefined;
  const parser = yargs(argv.length > 0 ? argv : [first])
    .scriptName('adv-review')
    .usage(
      "$0 <command>\n\nSends a plan, diff or pull request to a different vendor's model for an adversarial review.",
    )
    .locale('en')
    .version(version)
    .alias('help', 'h')
    .parserConfiguration({
      // Text such as `--focus "--model x"` is a value, and `1e3` or `007` stays as it was typed.
      'nargs-eats-options': true,
      'parse-positional-numbers': false,
      'greedy-arrays': false,
      'camel-case-expansion': false,
      'dot-notation': false,
    })
    .strict()
    .demandCommand(1, 'Name a command first, then its flags. adv-review --help lists them.')
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .exitProcess(false)
    .fail((message, error) => {
      throw new InputError(explain(message ?? error.message, command));
    });
  for (const each of command ? [command] : commands) {
    parser.command(
      each.usage,
      each.summary,
      (builder) => describe(builder, each),
      (parsed) => {
        args = parsed;
      },
    );
  }
  if (!command) parser.completion('completion', 'Print a completion script for bash or zsh').epilogue(EPILOGUE);
  await parser.parseAsync();
  return command && args && { command, args: settled(args, command, argv) };
}

function describe(builder: Argv, { positionals = {}, flags, examples }: Command): Argv {
  for (const [name, meaning] of Object.entries(positionals))
    builder.positional(name, { type: 'string', describe: meaning });
  return builder.options(flags).example(examples.map(([line, meaning]) => [`adv-review ${line}`, meaning]));
}

function settled(args: Record<string, unknown>, { flags, positionals = {} }: Command, argv: string[]) {
  for (const [name, { array }] of Object.entries(flags)) {
    if (!array && Array.isArray(args[name])) throw new InputError(`--${name} was given more than once. Give it once.`);
  }
  // yargs reads a lone dash as an empty positional, and sets aside what follows `--`.
  const [, ...rest] = args._ as string[];
  for (const name of Object.keys(positionals)) {
    if (args[name] === '' && argv.includes('-')) args[name] = '-';
    args[name] ??= rest.shift();
  }
  if (rest.length > 0) throw new InputError(`Unexpected argument ${JSON.stringify(rest[0])}.`);
  return args as Parameters<Command['run']>[0];
}

function explain(message: string, command: Command | undefined): string {
  const help = `See: adv-review ${command ? `${nameOf(command)} ` : ''}--help`;
  const unknown = /^Unknown (?:argument|command)s?: ([^,]+)/.exec(message)?.[1];
  if (!unknown) return `${message.replace(/\s+/g, ' ').replace(/\.?$/, '.')} ${help}`;
  const near = nearest(unknown, Object.keys(command?.flags ?? {}));
  return `Unknown argument ${JSON.stringify(unknown)}. ${near ? `Did you mean --${near}?` : help}`;
}
