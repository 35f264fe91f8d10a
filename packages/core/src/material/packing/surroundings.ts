import type { Target, TargetFile } from '../../model/target.ts';
import type { RepositoryFiles } from '../../model/tools.ts';
import { MAX_PART_BYTES, type Part, printBody, withReceipts } from './part.ts';
import { bytesOf, isNumbered, makePiece, measure, type Piece, type PrintedHunk, toPrintedHunk } from './pieces.ts';

/** Lines to add on each side of a hunk: the most that fits is taken. */
const REACHES = [60, 40, 25, 15, 8, 4, 2];
/** Reviews get worse as context piles up, so it may be twice the change, or this much for a small one. */
const SMALL_ALLOWANCE = 4000;
/** Minified code or data, which would use up the allowance and explain nothing. */
const LONGEST_LINE = 1000;

/** A file's lines by number, with holes where a hunk has the line, in this part or another. */
type Unshown = (string | undefined)[];

/** The part's text, with the same receipts and more unchanged code, for a reviewer that cannot read the tree. */
export async function withSurroundings(part: Part, target: Target, tree: RepositoryFiles | null): Promise<string> {
  if (!tree) return part.text;
  const paths = new Set(part.files);
  const unshown = new Map<string, Unshown | undefined>();
  for (const file of target.files) {
    // A piped diff can change one file twice, and then neither set of hunks tells what is unchanged.
    if (paths.has(file.path)) unshown.set(file.path, unshown.has(file.path) ? undefined : await readAround(tree, file));
  }

  const allowance = Math.min(MAX_PART_BYTES - part.bytes, Math.max(SMALL_ALLOWANCE, 2 * part.bytes));
  for (const reach of REACHES) {
    const pieces = part.pieces.map((piece) => widen(piece, unshown.get(piece.path), reach));
    if (bytesOf(pieces) - bytesOf(part.pieces) <= allowance) {
      return withReceipts(printBody(part.outline, pieces), part.receipts);
    }
  }
  return part.text;
}

async function readAround(tree: RepositoryFiles, { path, change, hunks }: TargetFile): Promise<Unshown | undefined> {
  if (change !== 'modified' && change !== 'renamed') return undefined;
  const text = await tree.read(path);
  if (text === undefined) return undefined;
  const lines: Unshown = [undefined, ...text.replace(/\n$/, '').split('\n')];
  for (const hunk of hunks) {
    const expected = hunk.lines.filter(isNumbered);
    if (expected.length === 0 || expected.some((line, index) => lines[hunk.newStart + index] !== line.slice(1))) {
      return undefined;
    }
    lines.fill(undefined, hunk.newStart, hunk.newStart + expected.length);
  }
  return lines;
}

function widen(piece: Piece, unshown: Unshown | undefined, reach: number): Piece {
  if (!unshown) return piece;
  const runs: Pick<PrintedHunk, 'start' | 'rows'>[] = [];
  let next = 0;
  const take = (from: number, step: number) => {
    const lines: string[] = [];
    for (let number = from; lines.length < reach && number >= next; number += step) {
      const line = unshown[number];
      if (line === undefined || line.length > LONGEST_LINE) break;
      lines.push(` ${line}`);
    }
    return toPrintedHunk({ newStart: from, lines }).rows;
  };
  for (const { start, rows } of piece.blocks) {
    const above = take(start - 1, -1).reverse();
    const end = start + rows.filter(isNumbered).length;
    const below = take(end, 1);
    const last = runs.at(-1);
    if (last && start - above.length === next) for (const row of above.concat(rows, below)) last.rows.push(row);
    else runs.push({ start: start - above.length, rows: above.concat(rows, below) });
    next = end + below.length;
  }
  const blocks = runs.map(({ start, rows }) => measure(start, rows));
  return makePiece(piece.path, piece.header, blocks);
}
