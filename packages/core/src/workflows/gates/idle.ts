// Runs at the end of every turn, so it loads little and writes nothing.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import type { Repository } from '../../git/git.ts';
import { gitFolder, holdsHome, repositoryRoot } from '../../git/root.ts';
import { stamp, workingState } from '../../git/working.ts';
import type { Context } from '../../model/context.ts';
import { digest } from '../../system/digest.ts';
import { readIfThere, remove, saveText } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';

export interface WorktreeStamp {
  repository: Repository;
  /** Where the stop gate keeps what it knows about this working folder. */
  folder: string;
  /** Changes whenever the working folder does. */
  state: string;
  isDirty: boolean;
}

export function gatePath(env: Env, kind: string, ...key: unknown[]): string {
  return statePath(env, 'gates', `${kind}-${digest(...key)}`);
}

/**
 * Whether a payload's `cwd` has nothing for the stop gate. Loading the adapters and a schema would add a quarter to the
 * time of most stops, so any other payload, and any fault, is left to the gate.
 */
export async function isIdleStop(input: Promise<string>, context: Context): Promise<boolean> {
  try {
    const cwd = resolve(context.cwd, JSON.parse(await input).cwd);
    return existsSync(cwd) && !(await stampIfChanged({ ...context, cwd }));
  } catch {
    return false;
  }
}

/** Undefined when the stop gate has nothing to do: this is no repository, or it is as the gate last left it. */
export async function stampIfChanged(context: Context): Promise<WorktreeStamp | undefined> {
  const root = repositoryRoot(context.cwd);
  // Under a repository of dotfiles, every file that the user owns would be an untracked change.
  if (!root || holdsHome(root, context.env)) return undefined;
  const repository = { root, context };
  const folder = gatePath(context.env, 'stop', root);
  // A commit on a branch that has been left again shows only in the reflog.
  const reflog = stamp({ root: gitFolder(root), context }, 'logs/HEAD');
  const { isDirty, ...working } = await workingState(repository);
  const state = digest(working.state, reflog);
  return readIfThere(join(folder, 'idle')) === state ? undefined : { repository, folder, state, isDirty };
}

export function setIdle({ folder, state }: WorktreeStamp, isIdle: boolean): void {
  if (isIdle) saveText(join(folder, 'idle'), state);
  else remove(join(folder, 'idle'));
}
