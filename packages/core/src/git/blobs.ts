import { git, gitFields, gitStream, type Repository } from './git.ts';

export interface Content {
  /** Cut at `maxBytes`. */
  bytes: Buffer;
  size: number;
}

/** Reads objects (an id, or `REV:path` through links) as stored, in one git call. Yields null for what is not a file there. */
export async function* streamBlobs(
  repository: Repository,
  names: string[],
  maxBytes = Number.POSITIVE_INFINITY,
): AsyncGenerator<Content | null> {
  if (names.length === 0) return;
  const input = names.map((name) => `${/[\r\n]/.test(name) ? '' : name}\n`).join('');
  const args = ['cat-file', '--batch', '--buffer', '--follow-symlinks'];
  yield* parseBlobs(gitStream(repository, args, { input }), maxBytes);
}

/** Reads what `cat-file --batch` prints. An object that is cut is yielded before the rest of it has arrived. */
export async function* parseBlobs(output: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Content | null> {
  let header = '';
  let open: { isFile: boolean; size: number; read: number; pieces: Buffer[] } | null = null;
  for await (const chunk of output) {
    for (let at = 0; at < chunk.length; ) {
      if (open) {
        // A line end follows each object.
        const length = Math.min(chunk.length - at, open.size + 1 - open.read);
        const kept = Math.min(open.size, maxBytes);
        if (open.read < kept) open.pieces.push(chunk.subarray(at, at + Math.min(length, kept - open.read)));
        const isReady = open.read <= kept && open.read + length > kept;
        at += length;
        open.read += length;
        if (isReady) yield open.isFile ? { bytes: Buffer.concat(open.pieces), size: open.size } : null;
        if (open.read > open.size) open = null;
        continue;
      }
      const end = chunk.indexOf(10, at);
      header += chunk.toString('latin1', at, end < 0 ? chunk.length : end);
      if (end < 0) break;
      at = end + 1;
      // A link that leads nowhere, or out of the tree, has a body but no id.
      const found = /^(?:[0-9a-f]+ )?(\w+) (\d+)$/.exec(header);
      header = '';
      if (found) open = { isFile: found[1] === 'blob', size: Number(found[2]), read: 0, pieces: [] };
      else yield null;
    }
  }
}

export async function readBlobs(repository: Repository, names: string[], maxBytes?: number) {
  const blobs: (Content | null)[] = [];
  for await (const blob of streamBlobs(repository, names, maxBytes)) blobs.push(blob);
  return blobs;
}

/** The files of a tree that this clone has. In a partial clone, git would fetch each other one that is read. */
export async function listLocalBlobs(repository: Repository, treeish: string) {
  const [listing, missing] = await Promise.all([
    gitFields(repository, ['ls-tree', '-r', '-z', '--full-tree', '--end-of-options', treeish]),
    listMissingObjects(repository, treeish),
  ]);
  return listing.flatMap((entry) => {
    const [, mode, id, path] = /^(\d+) blob (\w+)\t(.+)$/s.exec(entry) ?? [];
    return id && path && !missing.has(id) ? { mode, id, path } : [];
  });
}

export async function listMissingObjects(repository: Repository, treeish: string): Promise<Set<string>> {
  const args = ['rev-list', '--objects', '--missing=print', '--quiet', '--no-walk', '--end-of-options', treeish, '--'];
  return new Set((await git(repository, args)).match(/(?<=^\?)\w+/gm));
}
