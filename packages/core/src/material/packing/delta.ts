import type { Hunk, TargetFile } from '../../model/target.ts';
import { groupBy } from '../../system/group-by.ts';
import { diffLines } from './line-diff.ts';
import { baseOf, newLines, oldLines, overlap, shiftOnto } from './shift.ts';

/** A stretch of the base, with the hunks of both rounds that lie in it. */
interface Region {
  start: number;
  end: number;
  previous: Hunk[];
  current: Hunk[];
}

/** What changed between two rounds, with today's line numbers: `+` is what the code has now and had not then. */
export function deltaOf(previous: TargetFile[], current: TargetFile[]): TargetFile[] {
  const unpaired = groupBy(previous, ({ path }) => path);
  const changed = current.flatMap((file) => {
    const before = unpaired.get(file.path)?.shift();
    return before ? deltaOfFile(before, file) : [file];
  });
  const left = [...unpaired.values()].flat().map(
    (file): TargetFile => ({
      path: file.path,
      change: isAllNew(file) ? 'deleted' : file.change === 'deleted' ? 'added' : 'modified',
      remark: 'no longer part of the change',
      hunks: deltaOfHunks(file.hunks, []),
    }),
  );
  return [...changed, ...left];
}

const isAllNew = ({ change }: TargetFile) => change === 'added' || change === 'whole';
const countLines = (hunks: Hunk[]) => hunks.reduce((sum, { lines }) => sum + lines.length, 0);
const MIN_REWRITE_LINES = 100;

function deltaOfFile(previous: TargetFile, current: TargetFile): TargetFile[] {
  // The base has gained the file since, so the two rounds' hunks have no ground in common.
  if (isAllNew(previous) && (current.change === 'modified' || current.change === 'renamed')) return [current];
  const hunks = deltaOfHunks(previous.hunks, current.hunks);
  const isRelabelled = previous.remark !== current.remark || previous.change !== current.change;
  if (hunks.length === 0 && !isRelabelled) return [];
  // After a rewrite the file itself is shorter than the delta, and shows as much.
  if (isAllNew(current) && countLines(hunks) > Math.max(MIN_REWRITE_LINES, countLines(current.hunks))) return [current];

  const change = current.change === 'deleted' ? 'deleted' : 'modified';
  const remark = current.remark ?? (previous.remark && `no longer: ${previous.remark}`);
  return [{ path: current.path, change, ...(remark && { remark }), hunks }];
}

/**
 * Where one round has no hunk, its code was the base's, which the other round's hunk shows. So both versions of each
 * region can be rebuilt, and compared.
 */
function deltaOfHunks(previousHunks: Hunk[], currentHunks: Hunk[]): Hunk[] {
  const current = currentHunks.map(withTrueStarts);
  const previous = shiftOnto(previousHunks.map(withTrueStarts), current);
  const [baseThen, baseNow] = [baseOf(previous), baseOf(current)];
  const [lineThen, lineNow] = [numbering('previous'), numbering('current')];
  return regionsOf(previous, current).flatMap((region) => {
    const [oldStart, newStart] = [lineThen(region), lineNow(region)];
    const hasSameBase = region.previous.every((hunk) => overlap(hunk, hunk.oldStart, baseNow) >= 0);
    if (!hasSameBase && signed('-', region.previous).join('\n') !== signed('-', region.current).join('\n')) {
      return [...undone(region, baseNow, oldStart, newStart), ...region.current];
    }
    const before = rebuild(region, region.previous, baseNow);
    return diffLines(before, rebuild(region, region.current, baseThen), oldStart, newStart);
  });
}

/** For a side without lines, a diff gives the number of the line before. */
const withTrueStarts = ({ oldStart, newStart, lines }: Hunk): Hunk => ({
  oldStart: oldStart + Number(lines.every((line) => line[0] === '+')),
  newStart: newStart + Number(lines.every((line) => line[0] === '-')),
  lines,
});

function regionsOf(previous: Hunk[], current: Hunk[]): Region[] {
  const all = [
    ...previous.map((hunk) => ({ hunk, round: 'previous' as const })),
    ...current.map((hunk) => ({ hunk, round: 'current' as const })),
  ].sort((a, b) => a.hunk.oldStart - b.hunk.oldStart);
  const regions: Region[] = [];
  for (const { hunk, round } of all) {
    let region = regions.at(-1);
    if (!region || hunk.oldStart > region.end) {
      region = { start: hunk.oldStart, end: hunk.oldStart, previous: [], current: [] };
      regions.push(region);
    }
    region.end = Math.max(region.end, hunk.oldStart + oldLines(hunk).length);
    region[round].push(hunk);
  }
  return regions;
}

/** Gives the number of each region's first line in one round's version of the file. Call it in order. */
function numbering(round: 'previous' | 'current'): (region: Region) => number {
  let offset = 0;
  return (region) => {
    const [first, last] = [region[round][0], region[round].at(-1)];
    const number = region.start + (first ? first.newStart - first.oldStart : offset);
    if (last) offset = last.newStart + newLines(last).length - last.oldStart - oldLines(last).length;
    return Math.max(1, number);
  };
}

function rebuild({ start, end }: Region, hunks: Hunk[], base: Map<number, string>): string[] {
  const lines: string[] = [];
  let number = start;
  const copyBaseUpTo = (limit: number) => {
    while (number < limit) lines.push(base.get(number++) ?? '');
  };
  for (const hunk of hunks) {
    copyBaseUpTo(hunk.oldStart);
    for (const line of newLines(hunk)) lines.push(line);
    number += oldLines(hunk).length;
  }
  copyBaseUpTo(end);
  return lines;
}

const signed = (sign: string, hunks: Hunk[]) => hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === sign));

/**
 * Where a rebase changed the very lines under review, neither version can be rebuilt. Today's hunks are shown whole,
 * after this one: what they do not show of the last round's edits being taken back.
 */
function undone(
  { previous, current }: Region,
  baseNow: Map<number, string>,
  oldStart: number,
  newStart: number,
): Hunk[] {
  const kept = groupBy(current.flatMap(newLines), (line) => `+${line}`);
  const gone = signed('+', previous).filter((line) => kept.get(line)?.pop() === undefined);
  const back = previous.flatMap((hunk) =>
    hunk.lines
      .filter((line) => line[0] !== '+')
      .filter((line, index) => line[0] === '-' && !baseNow.has(hunk.oldStart + index)),
  );
  const lines = [...gone.map((line) => `-${line.slice(1)}`), ...back.map((line) => `+${line.slice(1)}`)];
  return lines.length > 0 ? [{ oldStart, newStart, lines }] : [];
}
