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
  let header = '';
  let open: { isFile: boolean; size: number; read: number; pieces: Buffer[] } | null = null;
  const args = ['cat-file', '--batch', '--buffer', '--follow-symlinks'];
  for await (const chunk of gitStream(repository, args, { input })) {
    for (let at = 0; at < chunk.length; ) {
      if (open) {
        // A line end follows each object.
        const length = Math.min(chunk.length - at, open.size + 1 - open.read);
        const wanted = Math.min(length, Math.min(open.size, maxBytes) - open.read);
        if (wanted > 0) open.pieces.push(chunk.subarray(at, at + wanted));
        at += length;
        open.read += length;
        if (open.read <= open.size) continue;
        yield open.isFile ? { bytes: Buffer.concat(open.pieces), size: open.size } : null;
        open = null;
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
  const revList = ['rev-list', '--objects', '--missing=print', '--quiet', '--no-walk'];
  const [listing, objects] = await Promise.all([
    gitFields(repository, ['ls-tree', '-r', '-z', '--full-tree', '--end-of-options', treeish]),
    git(repository, [...revList, '--end-of-options', treeish, '--']),
  ]);
  const missing = new Set(objects.match(/(?<=^\?)\w+/gm));
  return listing.flatMap((entry) => {
    const [, mode, id, path] = /^(\d+) blob (\w+)\t(.+)$/s.exec(entry) ?? [];
    return id && path && !missing.has(id) ? { mode, id, path } : [];
  });
}
