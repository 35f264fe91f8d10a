import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listLocalBlobs, streamBlobs } from '../../git/blobs.ts';
import { LINK_MODE } from '../../git/disk.ts';
import type { Repository } from '../../git/git.ts';
import { pathInside, realPath } from '../../git/root.ts';
import { isSecretFile } from '../../secrets/files.ts';

// A crafted tree object can hold names that a checkout would refuse.
const UNSAFE_NAME = /(^|[/\\])(\.\.?|\.git)([/\\]|$)/i;

/** Writes a tree's files as they are stored: unlike a checkout or an archive, no filter or attribute has a say. */
export async function writeSnapshot(repository: Repository, treeish: string, folder: string, denied: string[]) {
  const entries = (await listLocalBlobs(repository, treeish))
    .filter(({ path }) => !UNSAFE_NAME.test(path) && !isSecretFile(path))
    .map((entry) => ({ ...entry, path: join(folder, entry.path) }));
  // Folders come first and links last, so that nothing is written through a link.
  for (const parent of new Set(entries.map(({ path }) => dirname(path)))) mkdirSync(parent, { recursive: true });
  const links = new Map<string, Buffer>();
  const ids = entries.map(({ id }) => id);
  let index = 0;
  for await (const blob of streamBlobs(repository, ids)) {
    const entry = entries[index++];
    if (!blob || !entry) continue;
    if (entry.mode === LINK_MODE) links.set(entry.path, blob.bytes);
    else writeFileSync(entry.path, blob.bytes, { mode: entry.mode === '100755' ? 0o700 : 0o600 });
  }

  const made = [...links].filter(([path, destination]) => tryLink(destination, path)).map(([path]) => path);
  const strays = made.filter((path) => {
    const destination = existsSync(path) ? pathInside(folder, realPath(path)) : null;
    return destination === null || denied.includes(destination);
  });
  for (const path of strays) rmSync(path);
}

function tryLink(destination: Buffer, path: string): boolean {
  try {
    symlinkSync(destination, path);
    return true;
  } catch {
    // Windows lets few users make links.
    return false;
  }
}
