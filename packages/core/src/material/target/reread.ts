import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gitStream } from '../../git/git.ts';
import type { DiffFile, TargetFile } from '../../model/target.ts';
import { isText, SNIFF_BYTES } from '../../system/file-kinds.ts';
import { withScratch } from '../../system/scratch.ts';
import { decodeBytes, MAX_TEXT_BYTES, NUL_SIGN, plainText, splitLines } from '../../system/text.ts';
import { isNotebook } from './kinds.ts';
import { NOTEBOOK_REMARK, ONLY_OUTPUT, readNotebook, renumber, withoutPictures } from './notebook.ts';
import { type Budget, createBudget, MAX_SKIPPED_BYTES, PATCH_FLAGS, readPatch } from './patch.ts';
import { type DiffSource, readSides } from './sides.ts';

interface Pair {
  file: DiffFile;
  before: string;
  after: string;
}

const BOM = '\uFEFF';

export function addRemark(file: TargetFile, remark: string): void {
  file.remark = file.remark ? `${file.remark}; ${remark}` : remark;
}

/** Drops the CRs from git's hunks. False when that is not enough, and the file must be read again. */
export function tidyHunks(file: DiffFile): boolean {
  if (file.binary || /\.pdf$/i.test(file.path)) return false;
  let plain = 0;
  let crlf = 0;
  for (const { lines, oldStart, newStart } of file.hunks) {
    for (const line of lines) {
      if (line.includes('\0') || (line[1] === BOM && (oldStart <= 1 || newStart <= 1))) return false;
      if (line[line.length - 1] === '\r') crlf++;
      else plain++;
    }
  }
  if (crlf === 0 || plain > 0) return crlf === 0;
  for (const hunk of file.hunks) hunk.lines = hunk.lines.map((line) => line.slice(0, -1));
  return true;
}

/**
 * Gives hunks, or a reason to skip, to the files that git's patch leaves out or garbles: untracked ones, UTF-16,
 * and whatever an attribute or a NUL made git call binary. The content alone decides.
 */
export async function reread(source: DiffSource, files: DiffFile[], budget: Budget): Promise<void> {
  const textual = await sniff(source, files);
  const notebooks = new Set(textual.filter(({ path }) => isNotebook(path)));
  const pairs: Pair[] = [];
  const others = textual.filter((file) => !notebooks.has(file));
  for (const { file, before, after } of await readSides(source, others)) {
    if (!after) {
      file.skip = 'unreadable';
      continue;
    }
    const pair = { file, before: plainText(before.bytes), after: plainText(after.bytes) };
    if (pair.after.includes(NUL_SIGN) && after.bytes.includes(0)) addRemark(file, `NUL bytes are shown as ${NUL_SIGN}`);
    if (pair.before && pair.after) {
      const [was, is] = [savedAs(before.bytes), savedAs(after.bytes)];
      if (was !== is) addRemark(file, `was saved as ${was}, now as ${is}`);
    }
    pairs.push(pair);
  }
  await diffPairs(source, pairs, budget);
  for (const file of notebooks) await rereadNotebook(source, file, budget);
}

/** One at a time, since the output that is dropped can be a hundred times the rest. */
async function rereadNotebook(source: DiffSource, file: DiffFile, budget: Budget): Promise<void> {
  const [sides] = await readSides(source, [file]);
  const [before = '', after = ''] = [sides?.before, sides?.after].map((side) => (side ? plainText(side.bytes) : ''));
  const shown = { old: readNotebook(before), new: readNotebook(after) };
  const textOf = (side: 'old' | 'new') => shown[side].map(({ text }) => `${text}\n`).join('');
  await diffPairs(source, [{ file, before: textOf('old'), after: textOf('new') }], budget);
  file.hunks = renumber(file.hunks, (side, number) => shown[side][number - 1]?.number);
  addRemark(file, NOTEBOOK_REMARK);
  if (file.hunks.length === 0 && file.change === 'modified' && file.oldMode === file.newMode) file.skip ??= ONLY_OUTPUT;

  // A cell may have printed a credential.
  const old = new Set(splitLines(before));
  const lines = splitLines(after).map((line) => (old.has(line) ? ' ' : `+${withoutPictures(line)}`));
  // A copy, or each line would keep the whole file in memory.
  file.unsent = [{ oldStart: 1, newStart: 1, lines: structuredClone(lines) }];
}

/** The same for text that is skipped, to look for credentials. A secret file that git does not track may hold them. */
export async function rereadSkipped(source: DiffSource, files: DiffFile[]): Promise<void> {
  const skipped = files.filter(({ skip }) => /^(lockfile|generated|ignored|data)\b/.test(skip ?? ''));
  let spare = MAX_SKIPPED_BYTES;
  const copies = new Map<DiffFile, DiffFile>();
  for (const { file, before, after } of await readSides(source, skipped, SNIFF_BYTES)) {
    const size = Math.max(before.size, after?.size ?? 0);
    if (!after || size > spare || !isText(file.path, after.bytes)) continue;
    spare -= size;
    copies.set(file, { ...file });
  }
  await reread(source, [...copies.values()], () => {});
  for (const [file, { hunks, unsent }] of copies) Object.assign(file, { hunks, unsent });
}

/** Returns the files that are text. Throws if their sizes alone show that there is too much of it. */
export async function sniff(source: DiffSource, files: DiffFile[]): Promise<DiffFile[]> {
  const budget = createBudget();
  const textual: DiffFile[] = [];
  for (const { file, before, after } of await readSides(source, files, SNIFF_BYTES)) {
    file.hunks = [];
    const wasText = isText(file.oldPath, before.bytes);
    if (!after) file.skip = 'unreadable';
    else if (file.change === 'deleted' ? !wasText : !isText(file.path, after.bytes)) file.skip = 'binary';
    else {
      if (!wasText) {
        file.oldId = undefined;
        addRemark(file, 'was binary');
      }
      const oldSize = wasText ? before.size : 0;
      const larger = Math.max(oldSize, after.size);
      const least = isNotebook(file.path) ? 0 : Math.abs(after.size - oldSize);
      budget(file.path, larger > MAX_TEXT_BYTES ? larger : least);
      textual.push(file);
    }
  }
  return textual;
}

function savedAs(bytes: Buffer): string {
  const encoding = { fffe: 'UTF-16', feff: 'UTF-16', efbb: 'UTF-8 with a BOM' }[bytes.toString('hex', 0, 2)] ?? 'UTF-8';
  const text = decodeBytes(bytes);
  const ends = [text.includes('\r\n') && 'CRLF', /(?<!\r)\n/.test(text) && 'LF'].filter(Boolean);
  return `${encoding} (${ends.join(' and ') || 'LF'})`;
}

/** By git, in one call, so that the hunks are those that a clean file would get. */
async function diffPairs({ context }: DiffSource, all: Pair[], budget: Budget): Promise<void> {
  for (const { file, before, after } of all.filter(({ before, after }) => !before !== !after)) {
    budget(file.path, (before || after).length);
    const lines = splitLines(before || after).map((line) => (after ? '+' : '-') + line);
    file.hunks = [{ oldStart: after ? 0 : 1, newStart: after ? 1 : 0, lines }];
  }
  const pairs = all.filter(({ before, after }) => before && after && before !== after);
  if (pairs.length === 0) return;
  await withScratch(context.env, async ({ path: root }) => {
    for (const side of ['before', 'after'] as const) {
      mkdirSync(join(root, side));
      for (const [index, pair] of pairs.entries()) writeFileSync(join(root, side, String(index)), pair[side]);
    }
    const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', GIT_CEILING_DIRECTORIES: dirname(root) };
    const args = ['diff', '--no-index', ...PATCH_FLAGS, '--no-renames', '--text', 'before', 'after'];
    const pairAt = (path: string) => pairs[Number(path.slice('after/'.length))];
    const output = gitStream({ root, context, env }, args, { accept: [1] });
    const charge: Budget = (path, bytes) => budget(pairAt(path)?.file.path ?? path, bytes);
    for (const { path, hunks, unended, patchBytes } of await readPatch(output, { budget: charge })) {
      Object.assign(pairAt(path)?.file ?? {}, { hunks, unended, patchBytes });
    }
  });
}
