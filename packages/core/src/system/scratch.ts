import { randomUUID } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { InputError } from '../model/context.ts';
import { startProcess } from './process.ts';

/** A private folder that does not outlive this process, even if it is killed. */
export interface Scratch {
  path: string;
  /** For `runProcess`: the folder's watcher also ends these process groups. */
  adopt(group: number): () => void;
}

/** Shell that removes `$1`, though it holds read-only folders, or something that is about to end still writes to it. */
export const REMOVE_FOLDER =
  'for pause in 0 1 2 4; do rm -rf -- "$1" && break; chmod -R u+rwx "$1"; sleep $pause; done';

// It waits on a pipe from us, which the kernel closes however we end. Each line lists the groups still running.
const WATCHER = `while read -r line; do groups=$line; done; for g in $groups; do kill -s KILL -- "-$g"; done; ${REMOVE_FOLDER}`;

const NO_ROOM = ['ENOSPC', 'EDQUOT'];

function unusable(folder: string, { code }: NodeJS.ErrnoException): InputError {
  return new InputError(
    `The temporary folder ${folder} cannot be written (${code}). Make room, or set TMPDIR to another.`,
  );
}

export function temporaryFolder(env: Env): string {
  const folder = env.TMPDIR || tmpdir();
  try {
    return realpathSync(folder);
  } catch (error) {
    throw unusable(folder, error as Error);
  }
}

export const temporaryPath = (env: Env, prefix: string): string =>
  join(temporaryFolder(env), prefix + randomUUID().slice(-12));

export function makePrivateFolder(path: string): void {
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    throw unusable(dirname(path), error as Error);
  }
}

/** `path` must not exist yet. Its watcher starts first, so that there is no moment at which a kill would leave it. */
export async function withScratch<T>(
  env: Env,
  use: (scratch: Scratch) => Promise<T>,
  path = temporaryPath(env, 'adv-review-'),
): Promise<T> {
  // On Windows, Node's job object ends our children with us.
  const watcher =
    process.platform === 'win32'
      ? undefined
      : startProcess('/bin/sh', ['-c', WATCHER, 'sh', path], {
          cwd: '/',
          env: { PATH: `/usr/bin:/bin:${env.PATH}` },
          detached: true,
          stdio: ['pipe', 'ignore', 'ignore'],
        });
  watcher?.unref();

  const groups = new Set<number>();
  const tellWatcher = () => watcher?.stdin.write(`${[...groups].join(' ')}\n`);
  const adopt = (group: number) => {
    groups.add(group);
    tellWatcher();
    return () => {
      groups.delete(group);
      tellWatcher();
    };
  };
  try {
    makePrivateFolder(path);
    return await use({ path, adopt });
  } catch (error) {
    throw NO_ROOM.includes(`${(error as NodeJS.ErrnoException | undefined)?.code}`)
      ? unusable(dirname(path), error as Error)
      : error;
  } finally {
    await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    watcher?.kill('SIGKILL');
  }
}
