import { join } from 'node:path';
import type { Content } from '../../git/blobs.ts';
import { readBlobs } from '../../git/blobs.ts';
import { readFromDisk, statsOf } from '../../git/disk.ts';
import { git, type Repository } from '../../git/git.ts';
import { followPointer, type Version } from '../../git/lfs.ts';
import type { DiffFile } from '../../model/target.ts';

/** A side that does not exist is empty. `after` is null when it cannot be read. */
export interface Sides {
  file: DiffFile;
  before: Version;
  after: Version | null;
}

/** A repository, and where the new side of the comparison is. */
export interface DiffSource extends Repository {
  onDisk: boolean;
}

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

/** The bytes of the files' new versions in all, without reading any. */
export async function newSize(source: DiffSource, files: DiffFile[]): Promise<number> {
  if (source.onDisk) return files.reduce((sum, { path }) => sum + (statsOf(source, path)?.size ?? 0), 0);
  const input = files.map(({ newId }) => (newId ? `${newId}\n` : '')).join('');
  const sizes = await git(source, ['cat-file', '--batch-check=%(objectsize)', '--buffer'], { input });
  return sizes.split('\n').reduce((sum, size) => sum + (Number(size) || 0), 0);
}
