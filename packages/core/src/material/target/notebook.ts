// A Jupyter notebook is mostly saved output. Reviewers get its cells' source, at the lines that it has in the file.

import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { numberLines } from '../../git/hunks.ts';
import type { DiffFile, Hunk } from '../../model/target.ts';
import { splitLines } from '../../system/text.ts';

export const NOTEBOOK_REMARK = 'notebook: the source of its cells, without their output';
export const ONLY_OUTPUT = 'notebook output';

/** A line as it is shown, with its number in the file. */
export interface NumberedLine {
  text: string;
  number: number;
}

const notebookSchema = z.object({
  metadata: z.catch(z.object({ kernelspec: z.object({ name: z.string() }) }), { kernelspec: { name: '' } }),
  cells: z.array(
    z.object({
      cell_type: z.string(),
      metadata: z.catch(z.object({ tags: z.array(z.string()) }), { tags: [] }),
      source: z.union([z.string(), z.array(z.string())]),
    }),
  ),
});

const PICTURE = /(?<=data:image\/[\w+.-]{1,20};base64,|"image\/[\w+.-]{1,20}": ?")[A-Za-z\d+/=]{200}[A-Za-z\d+/=]*/g;
const OPENS_OUTPUT = /^\s*"(outputs|attachments|widgets|(image|text|application|video|audio)\/[\w+.-]+)": /;
const OPENS_SOURCE = /"(source|input)"\s*:/;

export const withoutPictures = (line: string): string =>
  line.length < 200 ? line : line.replace(PICTURE, '[picture]');

/** What is no valid notebook, as during a conflict, is shown as it stands, less what looks like output. */
export function readNotebook(text: string): NumberedLine[] {
  const lines = splitLines(text);
  const notebook = parseJson(text, notebookSchema);
  if (!notebook) {
    const isOutput = watchForOutput();
    return lines.flatMap((line, at) => (isOutput(line) ? [] : { text: withoutPictures(line), number: at + 1 }));
  }
  const shown: NumberedLine[] = [];
  // Where a cell, or the whole file, is on one line, the numbers simply count on.
  const show = (line: string, least = 0) =>
    shown.push({ text: withoutPictures(line), number: Math.max(least, (shown.at(-1)?.number ?? 0) + 1) });
  const kernel = notebook.metadata.kernelspec.name;
  if (kernel) show(`# kernel: ${kernel}`);
  const indent = lines.find((line) => /^\s*"cell_type":/.test(line))?.search(/\S/);
  const starts = lines.flatMap((line, at) =>
    line.search(/\S/) === indent && /^\s*"source":/.test(line) ? at + 1 : [],
  );
  for (const [index, { cell_type, metadata, source }] of notebook.cells.entries()) {
    show(`# %% [${[cell_type, ...metadata.tags].join(', ')}]`, starts[index]);
    for (const line of splitLines([source].flat().join('').replaceAll('\r\n', '\n'))) show(line);
  }
  return shown;
}

/** Tells, line by line, what lies under a key that holds output. It goes by indentation, so it serves for a part of a file. */
function watchForOutput(): (line: string) => boolean {
  let depth: number | undefined;
  return (line) => {
    const indent = line.search(/\S/);
    const isInside = depth !== undefined && indent > depth && !OPENS_SOURCE.test(line);
    if (!isInside) depth = OPENS_OUTPUT.test(line) && !OPENS_SOURCE.test(line) ? indent : undefined;
    return depth !== undefined;
  };
}

/** Gives the lines of the hunks other numbers, and drops those that get none. A hunk ends where they do not run on. */
export function renumber(
  hunks: Hunk[],
  numberOf: (side: 'old' | 'new', number: number, line: string) => number | undefined,
) {
  const result: Hunk[] = [];
  for (const hunk of hunks) {
    const next = { old: numberOf('old', hunk.oldStart, '') ?? 0, new: numberOf('new', hunk.newStart, '') ?? 0 };
    let open: Hunk | undefined;
    for (const { line, before, after } of numberLines(hunk)) {
      const sides =
        line[0] === '+' ? (['new'] as const) : line[0] === '-' ? (['old'] as const) : (['old', 'new'] as const);
      const numbers = sides.map((side) => numberOf(side, side === 'old' ? before : after, line));
      if (numbers.includes(undefined)) continue;
      for (const [at, side] of sides.entries()) {
        if (numbers[at] !== next[side]) open = undefined;
        next[side] = numbers[at] ?? 0;
      }
      if (!open) {
        open = { oldStart: next.old, newStart: next.new, lines: [] };
        result.push(open);
      }
      open.lines.push(line);
      for (const side of sides) next[side]++;
    }
  }
  // For a side without lines, a diff gives the number of the line before.
  const start = (number: number, lines: string[], sign: string) =>
    Math.max(0, number - Number(lines.every((line) => line[0] === sign)));
  return result.map(({ oldStart, newStart, lines }) => ({
    oldStart: start(oldStart, lines, '+'),
    newStart: start(newStart, lines, '-'),
    lines,
  }));
}

/** For a diff that is all we have: its JSON stays, less the output that can be told from the hunks alone. */
export function dropOutput(file: DiffFile): void {
  if (file.hunks.length === 0) return;
  if (file.change === 'added' && file.hunks.length === 1) {
    const text = file.hunks[0]?.lines.map((line) => line.slice(1)).join('\n') ?? '';
    Object.assign(file, { hunks: wholeNotebook(text), remark: NOTEBOOK_REMARK });
    return;
  }
  file.hunks = file.hunks.flatMap((hunk) => {
    const isOutput = { old: watchForOutput(), new: watchForOutput() };
    const kept = renumber([hunk], (side, number, line) => (line && isOutput[side](line.slice(1)) ? undefined : number));
    return kept.map((part) => ({ ...part, lines: part.lines.map(withoutPictures) }));
  });
  if (file.hunks.every(({ lines }) => lines.every((line) => line[0] === ' '))) file.skip = ONLY_OUTPUT;
}

/** The hunks of a notebook that is reviewed as it stands. */
export function wholeNotebook(text: string): Hunk[] {
  const shown = readNotebook(text);
  const lines = shown.map((line) => `+${line.text}`);
  return renumber([{ oldStart: 0, newStart: 1, lines }], (side, at) => (side === 'new' ? shown[at - 1]?.number : 0));
}
