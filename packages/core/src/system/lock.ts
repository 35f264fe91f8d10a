import { dirname } from 'node:path';
import pRetry from 'p-retry';
import { lock } from 'proper-lockfile';
import { unload } from 'signal-exit';
import { makeFolder } from './files.ts';

// On loading, proper-lockfile takes over the process's signals, and would kill a host that is shutting down in order.
unload();

/**
 * Runs `work` while nobody else does for this file, waiting for as long as that takes. The lock of a killed process
 * lapses after 10 s. Where nothing can be written, there is nothing to guard.
 */
export async function exclusively<T>(path: string, work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
  let release: (() => Promise<void>) | undefined;
  async function take() {
    makeFolder(dirname(path));
    // A lock is lost when `purge` removes it or the machine sleeps. The default is to crash then.
    release = await lock(path, { realpath: false, onCompromised() {} }).catch((error) => {
      if (error.code === 'ELOCKED') throw error;
      return undefined;
    });
  }
  try {
    await pRetry(take, { retries: Infinity, minTimeout: 5, maxTimeout: 100, signal });
    return await work();
  } finally {
    await release?.().catch(() => {});
  }
}
