import type { Hunk } from '../../model/target.ts';
import { groupBy } from '../../system/group-by.ts';

/** Fewer lines in common than this may be chance: braces and blank lines. */
const CONVINCING_OVERLAP = 4;
const MAX_GUESSES = 4;

export const oldLines = ({ lines }: Hunk): string[] => sideWithout('+', lines);
export const newLines = ({ lines }: Hunk): string[] => sideWithout('-', lines);
const sideWithout = (sign: string, lines: string[]) =>
  lines.filter((line) => line[0] !== sign).map((line) => line.slice(1));

/** The lines of the base that the hunks show, by number. */
export function baseOf(hunks: Hunk[]): Map<number, string> {
  return new Map(hunks.flatMap((hunk) => oldLines(hunk).map((line, index) => [hunk.oldStart + index, line] as const)));
}

/** How many of the hunk's old lines the base shows too when the hunk starts there, or -1 if any differs. */
export function overlap(hunk: Hunk, start: number, base: Map<number, string>): number {
  let count = 0;
  for (const [index, line] of oldLines(hunk).entries()) {
    const known = base.get(start + index);
    if (known !== undefined && known !== line) return -1;
    if (known !== undefined) count++;
  }
  return count;
}

/** The last round's hunks, with `oldStart` moved to where their lines stand in today's base, in order and apart. */
export function shiftOnto(previous: Hunk[], current: Hunk[]): Hunk[] {
  const base = baseOf(current);
  const twins = twinsOf(previous, current);
  const placesNow = groupBy([...base], ([, line]) => line);
  const placesThen = groupBy([...baseOf(previous)], ([, line]) => line);
  let shift = 0;
  let floor = 0;
  return previous.map((hunk) => {
    const lines = oldLines(hunk);
    const guesses = lines.flatMap((line, index) => {
      const [place, another] = placesNow.get(line) ?? [];
      return place && !another && placesThen.get(line)?.length === 1 ? [place[0] - index] : [];
    });
    const fits = (least: number) => (start: number) => start >= floor && overlap(hunk, start, base) >= least;
    const likely = [hunk.oldStart + shift, hunk.oldStart];
    const guessed = [...new Set(guesses)].slice(0, MAX_GUESSES);
    const start =
      [twins.get(hunk)?.oldStart ?? -1].find(fits(1)) ??
      [...likely, ...guessed].find(fits(CONVINCING_OVERLAP)) ??
      likely.find(fits(1)) ??
      hunk.oldStart + shift;
    shift = start - hunk.oldStart;
    floor = start + lines.length;
    return { ...hunk, oldStart: start };
  });
}

/** Hunks that read the same in both rounds. One without context could have moved anywhere, and has no twin. */
function twinsOf(previous: Hunk[], current: Hunk[]): Map<Hunk, Hunk | undefined> {
  const text = (hunk: Hunk) => hunk.lines.join('\n');
  const now = groupBy(current, text);
  const twins = new Map<Hunk, Hunk | undefined>();
  for (const [key, hunks] of groupBy(previous, text)) {
    const same = now.get(key);
    if (same?.length !== hunks.length || !/^ /m.test(key)) continue;
    for (const [index, hunk] of hunks.entries()) twins.set(hunk, same[index]);
  }
  return twins;
}
