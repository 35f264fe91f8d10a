import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';

/** A private folder that does not outlive this process, even if it is killed. */
export interface Scratch {
  path: string;
  /** Has the process group ended too, should this process die first. Call the result once the group is gone. */
  adopt(group: number): () => void;
}

// It waits on a pipe from us, which the kernel closes however we end. Each line lists the groups still running.
const WATCHER =
  'while read -r line; do groups=$line; done; for g in $groups; do kill -s KILL -- "-$g"; done; rm -rf -- "$1"';

export function temporaryFolder(env: Env): string {
  return realpathSync(env.TMPDIR || tmpdir());
}

export async function withScratch<T>(env: Env, use: (scratch: Scratch) => Promise<T>): Promise<T> {
  const path = mkdtempSync(join(temporaryFolder(env), 'adv-review-'));
  // On Windows, Node's job object ends our children with us.
  const watcher =
    process.platform === 'win32'
      ? undefined
      : spawn('/bin/sh', ['-c', WATCHER, 'sh', path], {
          cwd: '/',
          env: { PATH: `/usr/bin:/bin:${env.PATH}` },
          detached: true,
          stdio: ['pipe', 'ignore', 'ignore'],
        });
  watcher?.on('error', () => {}).stdin.on('error', () => {});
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
    return await use({ path, adopt });
  } finally {
    await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    watcher?.kill('SIGKILL');
  }
}
