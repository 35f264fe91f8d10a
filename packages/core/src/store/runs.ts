import { randomBytes } from 'node:crypto';
import type { Env } from '@adv-review/adapters/types';
import { realPath, repositoryRoot, sharedGitFolder } from '../git/root.ts';
import type { Context } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { listFolder, save } from '../system/files.ts';
import { statePath } from '../system/folders.ts';
import { remembering } from '../system/remembering.ts';
import type { Owner } from './owner.ts';

export interface RunRecord {
  /** Whole, even while the run is sealed. Show it only through `shown`. */
  result: Result;
  /** Set while the status is `running`. */
  owner?: Owner;
  /** The repository or folder that it was started in. */
  place: string;
}

const RUN_ID = /^r([\da-z]{8,9})-[\da-f]{4}$/;

/** Ids sort by time, so the newest runs are found without opening any. */
export function newRunId(): string {
  return `r${Date.now().toString(36)}-${randomBytes(2).toString('hex')}`;
}

/** When a run began, or undefined for what is not a run's id. */
export function startOf(id: string): number | undefined {
  const time = RUN_ID.exec(id)?.[1];
  return time === undefined ? undefined : Number.parseInt(time, 36);
}

export function runPath(env: Env, id: string, ...file: string[]): string {
  return statePath(env, 'runs', id, ...file);
}

/** The newest first. */
export function runIds(env: Env): string[] {
  return listFolder(statePath(env, 'runs'))
    .filter((id) => RUN_ID.test(id))
    .sort()
    .reverse();
}

export function writeRun(env: Env, record: RunRecord): boolean {
  return save(runPath(env, record.result.id, 'run.json'), record);
}

/** The repository or folder that a run belongs to. */
export const placeOf = ({ cwd }: Context): string => repositoryRoot(cwd) ?? cwd;

/** Tells whether a place is the caller's, or another worktree of its repository. */
export function sameRepository(context: Context): (place: string) => boolean {
  const repositoryAt = remembering((place) => realPath(sharedGitFolder(place)));
  const here = repositoryAt(placeOf(context));
  return (place) => repositoryAt(place) === here;
}
