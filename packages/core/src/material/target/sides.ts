import { join } from 'node:path';
import type { Content } from '../../git/blobs.ts';
import { readBlobs } from '../../git/blobs.ts';
import { readFromDisk, statsOf } from '../../git/disk.ts';
import { git, type Repository } from '../../git/git.ts';
import { sharedGitFolder } from '../../git/root.ts';
import type { DiffFile } from '../../model/target.ts';

/** A side that does not exist is empty. `after` is null when it cannot be read. */
export interface Sides {
  file: DiffFile;
  before: Version;
  after: Version | null;
}

interface Version extends Content {
  /** It is kept in Git LFS, under this SHA-256. */
  lfsId?: string;
  /** Git LFS has not downloaded it: there is a size, but no bytes. */
  isRemote?: boolean;
}

/** A repository, and where the new side of the comparison is. */
export interface DiffSource extends Repository {
  onDisk: boolean;
}

export const POINTER_START = 'version https://git-lfs.github.com/spec/v1';
const POINTER_FIELDS = /^\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})\r?\nsize (\d+)\s*$/;
const LONGEST_POINTER = 1024;
const ABSENT: Content = { bytes: Buffer.alloc(0), size: 0 };

/** Both versions of each file, with one git call at most. */
export async function readSides(source: DiffSource, files: DiffFile[], maxBytes = Number.POSITIVE_INFINITY) {
  const ids = [...new Set(files.flatMap(({ oldId, newId }) => [oldId ?? [], (!source.onDisk && newId) || []].flat()))];
  const blobs = await readBlobs(source, ids, maxBytes);
  const byId = new Map(ids.map((id, index) => [id, blobs[index]]));
  const stored = (id?: string) => (id && byId.get(id)) || ABSENT;
  return files.map((file): Sides => {
    const fromDisk = source.onDisk && file.change !== 'deleted';
    const after = fromDisk ? readFromDisk(join(source.root, file.path), maxBytes) : stored(file.newId);
    const follow = (content: Content) => followPointer(source, content, maxBytes);
    return { file, before: follow(stored(file.oldId)), after: after && follow(after) };
  });
}

/** What a pointer of Git LFS stands for, from the clone's own store. No filter runs, and nothing is downloaded. */
function followPointer({ root }: Repository, content: Content, maxBytes: number): Version {
  const text = content.size > LONGEST_POINTER ? '' : content.bytes.toString();
  const [, lfsId, size] =
    (text.startsWith(POINTER_START) && POINTER_FIELDS.exec(text.slice(POINTER_START.length))) || [];
  if (!lfsId) return content;
  const path = join(sharedGitFolder(root), 'lfs', 'objects', lfsId.slice(0, 2), lfsId.slice(2, 4), lfsId);
  return { ...(readFromDisk(path, maxBytes) ?? { ...ABSENT, size: Number(size), isRemote: true }), lfsId };
}

/** The bytes of the files' new versions in all, without reading any. */
export async function newSize(source: DiffSource, files: DiffFile[]): Promise<number> {
  if (source.onDisk) return files.reduce((sum, { path }) => sum + (statsOf(source, path)?.size ?? 0), 0);
  const input = files.map(({ newId }) => (newId ? `${newId}\n` : '')).join('');
  const sizes = await git(source, ['cat-file', '--batch-check=%(objectsize)', '--buffer'], { input });
  return sizes.split('\n').reduce((sum, size) => sum + (Number(size) || 0), 0);
}
