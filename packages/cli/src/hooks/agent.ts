import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Context, InputError } from '@adv-review/core/model/context';
import type { Found } from '@adv-review/core/workflows/gates/agent';
import type { GateOptions } from '@adv-review/core/workflows/gates/gate';
import { stampIfChanged } from '@adv-review/core/workflows/gates/idle';
import { print } from '../output.ts';
import { readHookInput } from '../stdin.ts';

/** Exits 0 whatever it rules: to these hosts 2 is a block, and only a reply is sure to reach the user. */
export async function agentHook(name: 'stop' | 'plan', flags: GateOptions, context: Context): Promise<number> {
  let input = '';
  let there = context;
  let found: Found;
  try {
    input = await readHookInput(flags.deadline, context);
    there = { ...context, cwd: folderIn(input, context) };
    found = { worktree: name === 'stop' ? await stampIfChanged(there) : undefined };
    if (name === 'stop' && !found.worktree) return 0;
  } catch (error) {
    found = { error };
  }
  const reply = await (await import('@adv-review/core/workflows/gates/agent')).replyTo(
    name,
    input,
    found,
    flags,
    there,
  );
  if (reply) print(JSON.stringify(reply));
  return 0;
}

/** Most stops need only this one field, and loading a schema would add a tenth to their time. */
function folderIn(input: string, { cwd }: Context): string {
  let folder: string;
  try {
    folder = resolve(cwd, JSON.parse(input).cwd ?? '');
  } catch {
    throw new InputError("The hook's input is not the JSON object that Claude Code and Codex send.");
  }
  if (!existsSync(folder)) throw new InputError(`The session's folder ${folder} does not exist.`);
  return folder;
}
