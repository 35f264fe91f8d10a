import type { Context } from '@adv-review/core/model/context';
import type { InferredOptionTypes, Options } from 'yargs';

export type Flags = Record<string, Options>;

/** One subcommand. Its `run` loads what it needs, so that listing the commands costs nothing. */
export interface Command<F extends Flags = Flags, P extends string = string> {
  /** The name and positionals, as yargs writes them: `review [file]`. */
  usage: string;
  summary: string;
  /** What each positional is. */
  positionals?: Record<P, string>;
  flags: F;
  examples: [command: string, meaning: string][];
  /** Returns the exit code. Bad input is a thrown `InputError`. */
  run(args: Args<F, P>, context: Context): Promise<number>;
}

type Args<F extends Flags, P extends string> = InferredOptionTypes<F> & Partial<Record<P, string>>;

export function defineCommand<const F extends Flags, P extends string = never>(command: Command<F, P>): Command {
  return command as unknown as Command;
}

export const nameOf = ({ usage }: Command): string => usage.split(' ')[0] ?? '';
