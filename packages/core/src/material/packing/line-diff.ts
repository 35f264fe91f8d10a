import { diffArrays } from 'diff';
import type { Hunk } from '../../model/target.ts';

const CONTEXT = 3;
/** Myers' search is quadratic in this. Past it, the stretch counts as replaced. */
const MAX_EDITS = 800;

/** The hunks that turn one run of lines into another, which begin at these line numbers. */
export function diffLines(before: string[], after: string[], oldStart: number, newStart: number): Hunk[] {
  const lines: string[] = [];
  let [from, to] = [0, 0];
  for (const [nextFrom, nextTo] of [...commonLines(before, after), [before.length, after.length] as const]) {
    while (from < nextFrom) lines.push(`-${before[from++]}`);
    while (to < nextTo) lines.push(`+${after[to++]}`);
    if (to < after.length) lines.push(` ${after[to]}`);
    from++;
    to++;
  }
  return toHunks(lines, oldStart, newStart);
}

function commonLines(before: string[], after: string[]): (readonly [number, number])[] {
  // A line that only one side has cannot be common, and without those a rewrite leaves little to search.
  const shared = (side: string[], other: Set<string>) =>
    side.flatMap((line, index) => (other.has(line) ? [{ line, index }] : []));
  const left = shared(before, new Set(after));
  const right = shared(after, new Set(before));
  const changes = diffArrays(left, right, { comparator: (a, b) => a.line === b.line, maxEditLength: MAX_EDITS }) ?? [];
  const keptLeft: number[] = [];
  const keptRight: number[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (!added && !removed) {
      for (const { index } of left.slice(from, from + count)) keptLeft.push(index);
      for (const { index } of right.slice(to, to + count)) keptRight.push(index);
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return keptLeft.map((index, position) => [index, keptRight[position] ?? 0]);
}

function toHunks(lines: string[], oldStart: number, newStart: number): Hunk[] {
  const isShown = new Uint8Array(lines.length);
  lines.forEach((line, index) => {
    if (line[0] !== ' ') isShown.fill(1, Math.max(0, index - CONTEXT), index + CONTEXT + 1);
  });
  const hunks: Hunk[] = [];
  const at = { oldStart, newStart };
  lines.forEach((line, index) => {
    if (isShown[index] && !isShown[index - 1]) hunks.push({ ...at, lines: [] });
    if (isShown[index]) hunks.at(-1)?.lines.push(line);
    if (line[0] !== '+') at.oldStart++;
    if (line[0] !== '-') at.newStart++;
  });
  return hunks;
}
