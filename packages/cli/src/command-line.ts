// yargs splits a command line, and the command's schema judges the values.
import { flagOf, helpTexts, InputError, nearest, parseOptions } from '@adv-review/core';
import yargs, { type Argv } from 'yargs';
import * as z from 'zod/mini';
import { version } from '../../../package.json';
import type { Command } from './command.ts';

export const EXIT_CODES = `Exit codes: 0 nothing blocks, 1 error, 2 degraded (no independent review), 3 blocking findings or a partial review, 4 still running.`;

/** What a user typed stays text, even if it looks like a number, a flag or a path into an object. */
const AS_TYPED = {
  'boolean-negation': false,
  'camel-case-expansion': false,
  'dot-notation': false,
  'nargs-eats-options': true,
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'short-option-groups': false,
};

const newParser = (args: string[]) => yargs(args).locale('en').exitProcess(false);

/** How each of a command's options is given. */
function argumentsOf({ usage, options }: Command) {
  const { properties = {} } = z.toJSONSchema(z.object(options), { metadata: helpTexts });
  const slots = [...usage.matchAll(/[<[](\w+)/g)].map(([, name]) => name);
  const all = Object.entries(options).map(([name, schema]) => {
    const { type, items, help, group, enum: choices } = properties[name] as z.core.JSONSchema.BaseSchema;
    const view = {
      type: type === 'boolean' ? type : ('string' as const),
      describe: help as string,
      group: group as string | undefined,
      choices: (choices ?? (items as z.core.JSONSchema.BaseSchema)?.enum) as string[] | undefined,
    };
    return { name, schema, view, key: flagOf(name).slice(2), isList: schema.safeParse([]).success };
  });
  return {
    positionals: slots.flatMap((slot) => all.filter(({ name }) => name === slot)),
    flags: all.filter(({ name }) => name !== 'text' && !slots.includes(name)),
  };
}

/** Prints a command's help, the version or shell completions. */
export async function showAbout(argv: string[], commands: Command[]): Promise<0> {
  const parser = newParser(argv).scriptName('adv-review').version(version).alias('help', 'h');
  for (const command of commands) parser.command(command.usage, command.summary, (each) => describe(each, command));
  parser.wrap(Math.min(process.stdout.columns || 100, 100)).epilogue(EXIT_CODES);
  await parser.completion('completion', 'Print a completion script for bash or zsh').parseAsync();
  return 0;
}

function describe(parser: Argv, command: Command): Argv {
  const { positionals, flags } = argumentsOf(command);
  for (const { name, view } of positionals) parser.positional(name, { type: 'string', describe: view.describe });
  for (const { key, view, isList } of flags) parser.option(key, { ...view, array: isList });
  return parser.example(command.examples.map(([line, meaning]) => [`# ${meaning}\nadv-review ${line}`]));
}

/**
 * `flags` are as they were typed, and are there even when `readOptions` refuses the line.
 * No yargs command is used: it would take a last `help` for `--help`, and drop what follows `--`.
 */
export function parseArguments(args: string[], command: Command | undefined) {
  const { positionals, flags: known } = command ? argumentsOf(command) : { positionals: [], flags: [] };
  const parser = newParser(args).help(false).version(false).alias('help', 'h').parserConfiguration(AS_TYPED);
  for (const { key, view } of known) parser.option(key, { type: view.type, nargs: view.type === 'boolean' ? 0 : 1 });
  parser.updateStrings({
    'Not enough arguments following: %s': '--%s needs a value.',
    'Argument unexpected for: %s': '--%s takes no value.',
  });
  // `true` leaves out yargs's own checks, which crash on a flag such as --constructor.
  parser.parseSync(args, true as unknown as object);
  const { argv, error: fault } = parser.parsed as Exclude<Argv['parsed'], false>;
  const { _: words, $0: _program, ...flags }: { _: unknown[]; [key: string]: unknown } = argv;

  function readOptions({ usage, options }: Command) {
    const seeHelp = `See: adv-review ${usage.split(' ')[0]} --help`;
    const keys = known.map(({ key }) => key);
    const unknown = Object.keys(flags).find((key) => !keys.includes(key));
    if (unknown !== undefined) {
      const typed = args.find((arg) => arg.startsWith('-') && arg.includes(unknown))?.split('=')[0] ?? unknown;
      const near = nearest(unknown, keys);
      throw new InputError(`Unknown flag ${JSON.stringify(typed)}. ${near ? `Did you mean --${near}?` : seeHelp}`);
    }
    if (fault) throw new InputError(`${fault.message} ${seeHelp}`);

    const given: Record<string, unknown> = {};
    for (const { name, key, schema, isList } of known.filter(({ key }) => key in flags)) {
      const value = flags[key];
      if (!isList && Array.isArray(value)) throw new InputError(`--${key} was given more than once. Give it once.`);
      const isNumber = /^\d+$/.test(String(value)) && !schema.safeParse(value).success;
      given[name] = isList ? [value].flat() : isNumber ? Number(value) : value;
    }
    for (const { name, isList } of positionals) {
      if (words.length > 0) given[name] = isList ? words.splice(0) : words.shift();
      else if (usage.includes(`<${name}`)) throw new InputError(`Give the ${name}: adv-review ${usage}`);
    }
    if (words.length > 0)
      throw new InputError(`Unexpected argument ${JSON.stringify(words[0])}. Put text in quotes. ${seeHelp}`);
    const isFlag = (name: string) => known.some((flag) => flag.name === name);
    return parseOptions(z.object(options), given, (name) => (isFlag(name) ? flagOf(name) : `The ${name}`));
  }
  return { flags, readOptions };
}
