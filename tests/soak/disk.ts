import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../support/world/programs.ts';

const PAGE = 4096;
const mounted = new Set<string>();

/** Starts this program over with mounts that nobody else sees. False where the machine does not allow that. */
export function enterPrivateMounts(): boolean {
  if (process.env.ADV_REVIEW_SOAK_MOUNTS === 'private') return true;
  const unshare = findProgram('unshare');
  const flags = [...(process.getuid?.() === 0 ? [] : ['--map-root-user']), '--mount', '--propagation', 'private'];
  if (!unshare || spawnSync(unshare, [...flags, 'true']).status !== 0) return false;
  return process.execve(unshare, [unshare, ...flags, ...process.argv], {
    ...process.env,
    ADV_REVIEW_SOAK_MOUNTS: 'private',
  });
}

/** A small disk at `folder`. Permissions would not do: they do not bind root, and cannot make a disk full. */
export function mountDisk(folder: string) {
  mkdirSync(folder, { recursive: true });
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=8m', 'soak', folder]);
  mounted.add(folder);
  return {
    fill(pagesLeft: number) {
      const pages = Math.max(0, statfsSync(folder).bavail - pagesLeft);
      try {
        writeFileSync(join(folder, 'ballast'), Buffer.alloc(pages * PAGE));
      } catch {
        // The product wrote in the meantime, and the disk is full all the same.
      }
    },
    /** False when a file is open for writing at that moment. */
    freeze: () => spawnSync('mount', ['-o', 'remount,ro', folder]).status === 0,
    unmount: () => unmount(folder),
  };
}

function unmount(folder: string) {
  if (mounted.delete(folder)) spawnSync('umount', ['--lazy', folder]);
}

// Ahead of the worlds' own listeners, which cannot remove a folder that is mounted.
for (const event of ['exit', 'SIGINT', 'SIGTERM']) {
  process.prependOnceListener(event as 'exit', () => {
    for (const folder of mounted) unmount(folder);
  });
}
