import { parseArgs } from 'node:util';
import { InputError } from '@adv-review/core/model/context';
import { nearest, suggest } from '@adv-review/core/system/suggest';
import { type Command, nameOf } from './command.ts';
import { commands } from './commands/index.ts';

type Args = Record<string, string | string[] | boolean | undefined>;

const ABOUT_THE_PROGRAM = ['--help', '-h', 'help', '--version', 'completion', '--get-yargs-completions'];

/**
 * The command to run and its arguments. Undefined when they ask for help, the version or completions: those are
 * yargs's, which takes as long to load as Node does to start.
 */
export function parse([first = '--help', ...rest]: string[]) {
  if (ABOUT_THE_PROGRAM.includes(first)) return undefined;
  const command = commands.find((each) => nameOf(each) === first);
  if (!command) {
    const advice = first.startsWith('-')
      ? 'Flags follow a command; adv-review --help lists them.'
      : suggest(first, commands.map(nameOf));
    throw new InputError(`There is no command ${JSON.stringify(first)}. ${advice}`);
  }

  const types = Object.entries(command.flags).map(([name, { type }]) => [name, { type }]);
  // Not strict, so that a value may look like a flag: `--focus "--model x"`.
  const { tokens, positionals } = parseArgs({
    args: rest,
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });
  const given = tokens.filter((token) => token.kind === 'option');
  if (given.some(({ rawName }) => ABOUT_THE_PROGRAM.includes(rawName))) return undefined;
  const args: Args = {};
  for (const { name, rawName, value, index } of given) {
    if (!Object.hasOwn(command.flags, name))
      throw unknownFlag(rawName.startsWith('--') ? rawName : rest[index], command);
    args[name] = flagValue(name, value, args[name], command);
  }
  return { command, args: { ...args, ...positionalsOf(positionals, command) } as Parameters<Command['run']>[0] };
}

const seeHelp = (command: Command) => `See: adv-review ${nameOf(command)} --help`;

function unknownFlag(flag = '', command: Command): InputError {
  const near = nearest(flag.replace(/^-+/, ''), Object.keys(command.flags));
  return new InputError(`Unknown flag ${JSON.stringify(flag)}. ${near ? `Did you mean --${near}?` : seeHelp(command)}`);
}

function flagValue(name: string, value: string | undefined, earlier: Args[string], command: Command): Args[string] {
  const { type, array, choices } = command.flags[name] ?? {};
  if (type === 'boolean') {
    if (value === undefined) return true;
    throw new InputError(`--${name} takes no value.`);
  }
  if (value === undefined) throw new InputError(`--${name} needs a value. ${seeHelp(command)}`);
  if (choices && !choices.includes(value)) {
    throw new InputError(`--${name}: ${JSON.stringify(value)} is not a choice. ${suggest(value, choices.map(String))}`);
  }
  if (array) return [...(Array.isArray(earlier) ? earlier : []), value];
  if (earlier !== undefined) throw new InputError(`--${name} was given more than once. Give it once.`);
  return value;
}

function positionalsOf(given: string[], command: Command): Args {
  const left = [...given];
  const args: Args = {};
  for (const [, bracket, name = '', many] of command.usage.matchAll(/([<[])(\w+)(\.\.)?/g)) {
    args[name] = many ? left.splice(0) : left.shift();
    if (bracket === '<' && args[name] === undefined)
      throw new InputError(`Give the ${name}: adv-review ${command.usage}`);
  }
  if (left.length === 0) return args;
  throw new InputError(`Unexpected argument ${JSON.stringify(left[0])}. Put text in quotes. ${seeHelp(command)}`);
}
