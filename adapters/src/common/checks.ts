import type { Exit, Failure } from '../types.ts';
import { failure } from './failures.ts';

/** The flags that begin no line of a tool's help. Go programs print theirs on stderr, with one dash. */
export function flagsMissingFrom({ stdout, stderr }: Exit, flags: readonly string[]): string[] {
  const lines = `${stdout}\n${stderr}`.matchAll(/^[ \t]+(?:-\w, )?--?([\w-]+)/gm);
  const offered = new Set([...lines].map(([, name]) => `--${name}`));
  return flags.filter((flag) => !offered.has(flag));
}

/** For a tool that names only the first flag that it rejects. `ask` gives it the arguments, and returns that name. */
export async function rejectedOneByOne(
  args: string[],
  ask: (args: string[]) => Promise<string | undefined>,
): Promise<string[]> {
  const flag = await ask(args);
  const rest = args.filter((arg) => arg.split('=')[0] !== flag);
  return flag && rest.length < args.length ? [flag, ...(await rejectedOneByOne(rest, ask))] : [];
}

/** For tools whose allow-lists fail open: the list that they announce is checked against what we asked for. */
export function unsafeTools(announced: readonly string[] | undefined, allowed: readonly string[]): Failure | undefined {
  const fix = 'This version no longer obeys the limits that adv-review sets. Update both, then run: adv-review doctor';
  if (!announced) return failure('unsafe', 'It did not say which tools its model has.', { fix });
  const extra = announced.filter((tool) => !allowed.includes(tool));
  if (extra.length === 0) return undefined;
  return failure('unsafe', `It gave its model tools that were not allowed: ${extra.join(', ')}.`, { fix });
}
