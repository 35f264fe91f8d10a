import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../model/context.ts';
import type { DiffFile } from '../../model/target.ts';
import { decodeUtf8, MAX_TEXT_BYTES } from '../../system/text.ts';
import { readHunks } from './diff.ts';
import { readHeader } from './diff-header.ts';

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
const TOP_LINES = 20;
const MANY_FILES = 50;
const LARGE_BYTES = MAX_TEXT_BYTES / 5;
/** Skipped files are read only to look for credentials, and no further than this. */
export const MAX_SKIPPED_BYTES = 20_000_000;

interface Reader {
  budget: Budget;
  /** Sees each header. The hunks of a file that it turns down are never held in memory. */
  wants?: (file: DiffFile) => boolean;
  /** How much of a file's diff to keep. Past that, it is left to be read again, if it proves to be worth that. */
  keeps?: (file: DiffFile) => number;
  /** Sees each file as soon as it is whole. */
  inspect?: (file: DiffFile) => Promise<void>;
  /** Called once if the patch grows large, to throw if its end is not worth waiting for. */
  whenLarge?: () => Promise<unknown>;
}

/** Parses git's patch while git is still writing it. */
export async function readPatch(output: AsyncIterable<Buffer>, reader: Reader) {
  const { budget, wants, keeps, inspect, whenLarge } = reader;
  const files: DiffFile[] = [];
  let file: DiffFile | undefined;
  let isWanted = true;
  let lines: string[] = [];
  let size = 0;
  let limit = Number.POSITIVE_INFINITY;
  let spare = MAX_SKIPPED_BYTES;
  const endHeader = () => {
    file = readHeader(lines, 0).file;
    isWanted = wants?.(file) ?? true;
    limit = (file.skip ? undefined : keeps?.(file)) ?? Number.POSITIVE_INFINITY;
    lines = [];
  };
  const endFile = () => {
    if (!file && lines.length > 0) endHeader();
    if (!file) return;
    if (file.skip) spare -= size;
    else if (!file.binary) budget(file.path, size);
    if (lines.length > 0) file.patchBytes = size;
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
      size += line.length + 1;
      if (!file?.binary) lines.push(line);
      if (file && !file.binary && size > limit) {
        file.binary = true;
        // Its top still tells whether a marker was removed.
        lines.length = Math.min(lines.length, TOP_LINES);
      }
      if (file?.skip && size > spare) isWanted = false;
    }
    if (size > MAX_TEXT_BYTES && !file?.skip && !file?.binary) endFile();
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
    const [oldMode, newMode, oldId, newId, status] = (fields[at++] ?? '')
      .slice(1)
      .split(' ')
      .map((word) => word.replace(/^0+$/, ''));
    const oldPath = fields[at++] ?? '';
    const path = status?.startsWith('R') ? (fields[at++] ?? '') : oldPath;
    const change = status === 'D' ? 'deleted' : status === 'A' ? 'added' : 'modified';
    files.push({ path, oldPath, oldId, newId, oldMode, newMode, binary: true, change, hunks: [] });
  }
  return files;
}

/** Counts reviewable text as it is found, and throws once there is too much. */
export type Budget = (path: string, bytes: number) => void;

export function createBudget(): Budget {
  let total = 0;
  let largest = { path: '', bytes: 0 };
  return (path, bytes) => {
    total += bytes;
    if (bytes > largest.bytes) largest = { path, bytes };
    if (total <= MAX_TEXT_BYTES) return;
    throw new InputError(
      `The change is too large: it holds over ${MAX_TEXT_BYTES / 1e6} MB of text (largest so far: ${JSON.stringify(largest.path)}). Narrow it with --path or --base.`,
    );
  };
}
