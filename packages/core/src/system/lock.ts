import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeFolder, modified, remove } from './files.ts';

const POLL_MS = 5;
/** The work takes milliseconds, so a lock this old was left by a killed process. */
const ABANDONED_MS = 10_000;

/** Runs `work` while no other process does for this file. Where nothing can be written, there is nothing to guard. */
export async function exclusively<T>(path: string, work: () => T): Promise<T> {
  const lock = `${path}.lock`;
  while (makeFolder(dirname(path)) && isHeld(lock)) {
    const since = modified(lock);
    if (since > 0 && Math.abs(Date.now() - since) > ABANDONED_MS && !remove(lock)) break;
    await sleep(POLL_MS);
  }
  try {
    return work();
  } finally {
    remove(lock);
  }
}

/** Takes the lock if it is free. */
function isHeld(lock: string): boolean {
  try {
    mkdirSync(lock);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EEXIST';
  }
}
