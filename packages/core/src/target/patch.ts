import { setTimeout as sleep } from 'node:timers/promises';
import { decodeUtf8, MAX_TEXT_BYTES } from '../text.ts';
import type { Budget } from './budget.ts';
import { readHunks } from './diff.ts';
import { readHeader } from './diff-header.ts';
import type { DiffFile } from './types.ts';

/** Each overrides a setting that would change the result or run a program. */
export const DIFF_FLAGS = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--no-relative',
  '--find-renames',
  '-l1000',
  '--diff-algorithm=myers',
  '--indent-heuristic',
  // To look inside a submodule, git would run that repository's filters.
  '--ignore-submodules=dirty',
];

export const PATCH_FLAGS = [
  ...DIFF_FLAGS,
  '--patch',
  '--unified=3',
  '--inter-hunk-context=0',
  '--full-index',
  '--submodule=short',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

const SMALL_CHUNK = 32_768;
const MANY_FILES = 50;
const LARGE_BYTES = MAX_TEXT_BYTES / 5;
/** Skipped files are read only to look for credentials, and no further than this. */
export const MAX_SKIPPED_BYTES = 20_000_000;

interface Reader {
  budget: Budget;
  /** Sees each header. The hunks of a file that it turns down are never held in memory. */
  wants?: (file: DiffFile) => boolean;
  /** Sees each file as soon as it is whole. */
  inspect?: (file: DiffFile) => Promise<void>;
  /** Called once if the patch grows large, to throw if its end is not worth waiting for. */
  whenLarge?: () => Promise<unknown>;
}

/** Parses git's patch while git is still writing it. */
export async function readPatch(output: AsyncIterable<Buffer>, { budget, wants, inspect, whenLarge }: Reader) {
  const files: DiffFile[] = [];
  let file: DiffFile | undefined;
  let isWanted = true;
  let lines: string[] = [];
  let size = 0;
  let spare = MAX_SKIPPED_BYTES;
  const endHeader = () => {
    file = readHeader(lines, 0).file;
    isWanted = wants?.(file) ?? true;
    lines = [];
  };
  const endFile = () => {
    if (!file && lines.length > 0) endHeader();
    if (!file) return;
    if (file.skip) spare -= size;
    else budget(file.path, size);
    readHunks(lines, 0, file);
    files.push(file);
    [file, isWanted, lines, size] = [undefined, true, [], 0];
  };

  let unfinished: Buffer[] = [];
  let inspected = 0;
  let received = 0;
  for await (const chunk of output) {
    if (received < LARGE_BYTES && received + chunk.length >= LARGE_BYTES) await whenLarge?.();
    received += chunk.length;
    const end = chunk.lastIndexOf('\n');
    const batch = end < 0 ? [] : decodeUtf8(Buffer.concat([...unfinished, chunk.subarray(0, end)])).split('\n');
    if (end >= 0) unfinished = [];
    unfinished.push(chunk.subarray(end + 1));
    for (const line of batch) {
      if (line[0] === 'd' && line.startsWith('diff --git ')) endFile();
      if (!file && line[0] === '@') endHeader();
      if (!isWanted) continue;
      lines.push(line);
      size += line.length + 1;
      if (file?.skip && size > spare) isWanted = false;
    }
    if (size > MAX_TEXT_BYTES && !file?.skip) endFile();
    for (const whole of files.slice(inspected)) await inspect?.(whole);
    inspected = files.length;
    // Git writes after each file. Letting a few pile up saves thousands of wake-ups.
    if (chunk.length < SMALL_CHUNK && files.length > MANY_FILES) await sleep(1);
  }
  endFile();
  for (const whole of files.slice(inspected)) await inspect?.(whole);
  return files;
}

/** Parses the fields of `--raw -z`, which name the changed files without their content. */
export function readRaw(fields: string[]): DiffFile[] {
  const files: DiffFile[] = [];
  for (let at = 0; at < fields.length; ) {
    const [, , oldId, newId, status] = (fields[at++] ?? '').split(' ').map((word) => word.replace(/^0+$/, ''));
    const oldPath = fields[at++] ?? '';
    const path = status?.startsWith('R') ? (fields[at++] ?? '') : oldPath;
    files.push({
      path,
      oldPath,
      oldId,
      newId,
      change: status === 'D' ? 'deleted' : status === 'A' ? 'added' : 'modified',
      hunks: [],
    });
  }
  return files;
}
