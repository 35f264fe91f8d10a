// Runs at the end of every turn, so it loads little and writes nothing.
import { join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import type { Repository } from '../../git/git.ts';
import { gitFolder, holdsHome, repositoryRoot } from '../../git/root.ts';
import { stamp, workingState } from '../../git/working.ts';
import type { Context } from '../../model/context.ts';
import { digest } from '../../system/digest.ts';
import { readIfThere, remove, saveText } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';

/** A working folder, with a stamp that changes whenever it does. */
export interface WorktreeStamp {
  repository: Repository;
  /** Where the stop gate keeps what it knows about this working folder. */
  folder: string;
  mark: string;
}

export function gatePath(env: Env, kind: string, ...key: unknown[]): string {
  return statePath(env, 'gates', `${kind}-${digest(...key)}`);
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
  const mark = digest((await workingState(repository)).state, reflog);
  return readIfThere(join(folder, 'idle')) === mark ? undefined : { repository, folder, mark };
}

export function setIdle({ folder, mark }: WorktreeStamp, isIdle: boolean): void {
  if (isIdle) saveText(join(folder, 'idle'), mark);
  else remove(join(folder, 'idle'));
}
