import type { DiffFile, Hunk } from '../../model/target.ts';
import { readHeader, startsGitHeader, startsPlainHeader } from './diff-header.ts';

/** One file's part of a diff. Its header begins at line `start`, its hunks at `body`, and `end` is past them. */
export interface Section {
  file: DiffFile;
  start: number;
  body: number;
  end: number;
}

const RANGE = /^@@+ -(\d+)(?:,(\d+))? (?:-\S+ )*\+(\d+)(?:,(\d+))? @@/;
const COMMIT_START = /^(commit|From) [0-9a-f]{7,64}\b/;
const CONTEXT_LINES = 3;
const NO_NEWLINE = '\\ ';

function startsCommit(line: string): boolean {
  return COMMIT_START.test(line);
}

/**
 * Finds the files of a unified diff, wherever in the lines it stands. People cut and edit diffs, so the counts in a
 * hunk's header only settle doubts; the `diff` package refuses such input, and drops the text between files.
 */
export function parseDiff(lines: string[]): Section[] {
  const sections: Section[] = [];
  for (let at = 0; at < lines.length; ) {
    if (!startsGitHeader(lines[at] ?? '') && !startsPlainHeader(lines, at)) {
      at++;
      continue;
    }
    const start = at;
    const { file, end: body } = readHeader(lines, at);
    at = readHunks(lines, body, file);
    sections.push({ file, start, body, end: at });
  }
  return sections;
}

/** Adds the hunks that begin at `start` to the file, and returns the first line after them. */
export function readHunks(lines: string[], start: number, file: DiffFile): number {
  let end = start;
  for (let at = start; lines[at]?.startsWith('@@'); at = skipBlanks(lines, end)) end = readHunk(lines, at, file);
  return end;
}

function readHunk(lines: string[], start: number, file: DiffFile): number {
  const header = lines[start] ?? '';
  const range = RANGE.exec(header);
  // The diff of a merge has a column of signs for each parent.
  const columns = range ? header.indexOf(' ') - 1 : 1;
  const hunk: Hunk = { oldStart: Number(range?.[1] ?? 1), newStart: Number(range?.[3] ?? 1), lines: [] };
  let oldLeft = range ? Number(range[2] ?? 1) : 0;
  let newLeft = range ? Number(range[4] ?? 1) : 0;
  let at = start + 1;
  for (; at < lines.length; at++) {
    const line = columns === 1 ? (lines[at] ?? '') : mergeColumns(lines[at] ?? '', columns);
    const expected = oldLeft > 0 || newLeft > 0;
    const sign = line[0];
    if (sign === '-') {
      if (!(oldLeft === 1 && newLeft === 1) && startsPlainHeader(lines, at)) break;
      if (!expected && isMailSignature(lines, at)) break;
      oldLeft--;
    } else if (sign === '+') {
      newLeft--;
    } else if (sign === ' ') {
      oldLeft--;
      newLeft--;
    } else if (line.startsWith(NO_NEWLINE)) {
      const last = hunk.lines.at(-1)?.[0];
      if (last !== ' ') file.unended = { ...file.unended, [last === '-' ? 'old' : 'new']: true };
      continue;
    } else {
      // Editors and chat windows strip the space from unchanged lines.
      const next = skipBlanks(lines, at);
      const isContext = line === '' ? expected || continuesHunk(lines, next) : expected && !endsHunk(line);
      if (!isContext) break;
      for (const last = Math.max(at, next - 1); at <= last; at++, oldLeft--, newLeft--)
        hunk.lines.push(` ${lines[at]}`);
      at--;
      continue;
    }
    hunk.lines.push(line);
  }
  if (hunk.lines.length > 0) file.hunks.push(hunk);
  const missing = columns === 1 ? Math.max(oldLeft, newLeft) : newLeft;
  if (missing > 0 && !(oldLeft === newLeft && lacksOnlyContext(hunk, missing)))
    file.missingLines = (file.missingLines ?? 0) + missing;
  return at;
}

/** Shells and chat windows trim the blank lines that end a hunk. */
function lacksOnlyContext({ lines }: Hunk, missing: number): boolean {
  const lastChange = lines.findLastIndex((line) => line[0] !== ' ');
  return lastChange >= 0 && lines.length - 1 - lastChange + missing <= CONTEXT_LINES;
}

function mergeColumns(line: string, columns: number): string {
  const signs = line.slice(0, columns);
  if (!/^[-+ ]+$/.test(signs)) return line;
  return (/[-+]/.exec(signs)?.[0] ?? ' ') + line.slice(columns);
}

function skipBlanks(lines: string[], start: number): number {
  let at = start;
  while (lines[at] === '') at++;
  return at;
}

function continuesHunk(lines: string[], at: number): boolean {
  return /^[-+ ]/.test(lines[at] ?? '') && !startsPlainHeader(lines, at) && !isMailSignature(lines, at);
}

function endsHunk(line: string): boolean {
  return /^(@@|diff -|Index: |Only in |Binary files |```)/.test(line) || startsCommit(line);
}

/** `git format-patch` ends with `-- ` and its version. */
function isMailSignature(lines: string[], at: number): boolean {
  return /^-- ?$/.test(lines[at] ?? '') && !/^[-+ ]/.test(lines[at + 1] ?? '');
}
