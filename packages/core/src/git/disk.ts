import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { unlessRefused } from '../system/files.ts';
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

export const statsOf = ({ root }: Repository, path: string) => unlessRefused(() => lstatSync(join(root, path)));
