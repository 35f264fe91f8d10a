// With filters off, git compares a pointer of Git LFS with the file that it stands for.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { readAttribute } from '../../git/filters.ts';
import { POINTER_START } from '../../git/lfs.ts';
import type { DiffFile } from '../../model/target.ts';
import { hasCodeName, hasSourceName, SNIFF_BYTES } from '../../system/file-kinds.ts';
import { LARGE_BYTES, withSize } from './data.ts';
import { addRemark } from './reread.ts';
import { type DiffSource, readSides, type Sides } from './sides.ts';

const REASON = 'Git LFS';

function mayHavePointer({ binary, hunks: [first] }: DiffFile): boolean {
  return Boolean(binary) || [first?.lines[0], first?.lines.at(-3)].some((line) => line?.includes(POINTER_START));
}

/** Skips what is large or not downloaded, and leaves the rest to be read again. Returns the files that did not change. */
export async function sortOutLfs(source: DiffSource, files: DiffFile[]): Promise<Set<DiffFile>> {
  const unchanged = new Set<DiffFile>();
  const unstored = new Map<DiffFile, number>();
  for (const sides of await readSides(source, files.filter(mayHavePointer), SNIFF_BYTES)) {
    const { file, before, after } = sides;
    if (await isOnlyTouched(source, sides)) unchanged.add(file);
    if (!after || file.skip || unchanged.has(file)) continue;
    const { size, isRemote } = file.change === 'deleted' ? before : after;
    const isLarge = size > LARGE_BYTES && !hasCodeName(file.path);
    if (!before.lfsId && !after.lfsId) {
      if (isLarge && source.onDisk && !after.bytes.includes(0)) unstored.set(file, size);
      continue;
    }
    Object.assign(file, { binary: true, isClean: false, patchBytes: undefined, hunks: [] });
    const leavesGit = file.oldId && !before.lfsId && hasSourceName(file.path) && !isLarge;
    if (after.isRemote && (hasCodeName(file.path) || leavesGit)) {
      file.skip = 'unreadable';
      file.gap = 'is in Git LFS, and was not reviewed because this clone lacks it. Run `git lfs fetch`.';
    } else if (isRemote || isLarge) file.skip = withSize(REASON, size);
    else if (before.isRemote) {
      file.oldId = undefined;
      addRemark(file, 'shown whole: Git LFS has not downloaded the earlier version');
    }
  }
  // These have no pointer yet, and get one with `git add`.
  const paths = [...unstored.keys()].map(({ path }) => path);
  const filters = paths.length > 0 ? await readAttribute(source, paths, 'filter') : undefined;
  for (const [file, size] of unstored) if (filters?.get(file.path) === 'lfs') file.skip = withSize(REASON, size);
  return unchanged;
}

async function isOnlyTouched({ root, onDisk }: DiffSource, { file, before, after }: Sides): Promise<boolean> {
  const isSameEntry = file.change === 'modified' && file.oldMode === file.newMode && !file.remark;
  if (!onDisk || !isSameEntry || !before.lfsId || after?.lfsId || after?.size !== before.size) return false;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(join(root, file.path))) hash.update(chunk);
  return hash.digest('hex') === before.lfsId;
}
