import { join } from 'node:path';
import type { Content } from './blobs.ts';
import { readFromDisk } from './disk.ts';
import type { Repository } from './git.ts';
import { sharedGitFolder } from './root.ts';

export interface Version extends Content {
  /** It is kept in Git LFS, under this SHA-256. */
  lfsId?: string;
  /** Git LFS has not downloaded it: there is a size, but no bytes. */
  isRemote?: boolean;
}

export const POINTER_START = 'version https://git-lfs.github.com/spec/v1';
const POINTER_FIELDS = /^\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})\r?\nsize (\d+)\s*$/;
const LONGEST_POINTER = 1024;

/** What a pointer of Git LFS stands for, from the clone's own store. No filter runs, and nothing is downloaded. */
export function followPointer({ root }: Repository, content: Content, maxBytes: number): Version {
  const text = content.size > LONGEST_POINTER ? '' : content.bytes.toString();
  const [, lfsId, size] =
    (text.startsWith(POINTER_START) && POINTER_FIELDS.exec(text.slice(POINTER_START.length))) || [];
  if (!lfsId) return content;
  const path = join(sharedGitFolder(root), 'lfs', 'objects', lfsId.slice(0, 2), lfsId.slice(2, 4), lfsId);
  return { ...(readFromDisk(path, maxBytes) ?? { bytes: Buffer.alloc(0), size: Number(size), isRemote: true }), lfsId };
}
