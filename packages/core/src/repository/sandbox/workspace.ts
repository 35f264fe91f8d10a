import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { listFolder } from '../../system/files.ts';
import { startProcess } from '../../system/process.ts';
import { REMOVE_FOLDER, type Scratch, temporaryFolder, temporaryPath, withScratch } from '../../system/scratch.ts';

/** The scratch folder of one sandbox. */
export interface Workspace extends Scratch {
  remove(folder: string): Promise<void>;
  close(): Promise<void>;
}

const PREFIX = 'adv-review-box-';
const ABANDONED_MS = 24 * 3600_000;

export function openWorkspace(env: Env): Promise<Workspace> {
  // Node's own `rm` is several times slower, and stops at a folder that a run made read-only.
  const remove = async (folder: string) => {
    const options = { env: { PATH: `/usr/bin:/bin:${env.PATH}` }, cwd: '/', stdio: 'ignore' } as const;
    await startProcess('/bin/sh', ['-c', REMOVE_FOLDER, 'sh', folder], options);
  };
  return new Promise((resolve, reject) => {
    const use = async (scratch: Scratch) => {
      const sweep = Promise.all(listAbandoned(env).map(remove));
      await new Promise<void>((release) => {
        const close = () => {
          release();
          return ended;
        };
        resolve({ ...scratch, remove, close });
      });
      await Promise.all([sweep, remove(scratch.path)]);
    };
    const ended = withScratch(env, use, temporaryPath(env, PREFIX)).catch(reject);
  });
}

/** What is left when a scratch folder's watcher died with us, as in a power cut. Each run makes its folder's time new. */
function listAbandoned(env: Env): string[] {
  const folder = temporaryFolder(env);
  const paths = listFolder(folder).flatMap((name) => (name.startsWith(PREFIX) ? join(folder, name) : []));
  return paths.filter((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() && stats.uid === process.getuid?.() && Date.now() - stats.mtimeMs > ABANDONED_MS;
  });
}
