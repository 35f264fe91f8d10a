import { lstatSync, readlinkSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { readStart } from '../system/text.ts';
import type { Content } from './blobs.ts';
import type { Repository } from './git.ts';

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** A link's content is where it points, as git stores it. */
export function readFromDisk(path: string, maxBytes: number): Content | null {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (stats.isSymbolicLink()) return { bytes: readlinkSync(path, 'buffer'), size: stats.size };
    return stats.isFile() ? { bytes: readStart(path, Math.min(maxBytes, stats.size)), size: stats.size } : null;
  } catch {
    return null;
  }
}

export function statsOf({ root }: Repository, path: string): Stats | undefined {
  try {
    return lstatSync(join(root, path));
  } catch {
    return undefined;
  }
}
