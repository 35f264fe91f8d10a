import { type Context, failOnOption, inGroup, oneOf, option, type Result, toggle } from '@adv-review/core';
import type * as z from 'zod/mini';

type Shape = Record<string, z.ZodMiniType>;

export interface Command<Options extends Shape = Shape> {
  /** The name and the options that are positionals, as yargs writes them: `review [file]`. */
  usage: string;
  summary: string;
  /** The others are flags, but for `text`, which comes from stdin. */
  options: Options;
  examples: [command: string, meaning: string][];
  /** Set when it prints a `Result`. Whatever it throws then becomes one. */
  kind?: Result['kind'];
  /** Returns the exit code. Bad input is a thrown `InputError`. */
  run(options: z.infer<z.ZodMiniObject<Options>>, context: Context): Promise<number>;
}

/** Something that a user wants done, and the commands for it. */
export interface Task {
  title: string;
  commands: Command[];
}

export const defineCommand = <Options extends Shape>(command: Command<Options>) => command;

export const json = toggle('Print JSON');

export const formatOptions = <const Formats extends readonly string[]>(formats: Formats) =>
  inGroup('Report:', {
    format: option(oneOf(formats), 'The default is text on a terminal, and markdown when piped'),
    json: toggle('The same as --format json'),
  });

export const reportOptions = {
  ...formatOptions(['text', 'markdown', 'json', 'sarif', 'codequality']),
  ...failOnOption,
};
