// Where in the diff a comment can sit. A forge may refuse a whole review for one line outside it.
import type { Position } from '../../forges/forge.ts';
import { type HunkLine, numberLines } from '../../git/hunks.ts';
import type { Finding } from '../../model/result.ts';
import type { TargetFile } from '../../model/target.ts';

export function positionOf({ path, oldPath = path }: TargetFile, { line, before, after }: HunkLine): Position {
  return { path, oldPath, ...(line[0] !== '+' && { oldLine: before }), ...(line[0] !== '-' && { newLine: after }) };
}

/** A number can mean a removed line and a present one. The quote tells which. */
export function citedPosition({ file: path, line, quote }: Finding, files: TargetFile[]): Position | undefined {
  const file = files.find((each) => each.path === path);
  const cited = file?.hunks.flatMap(numberLines).filter(({ number }) => number === line) ?? [];
  const removed = cited.findLast((row) => row.line[0] === '-');
  const present = cited.findLast((row) => row.line[0] !== '-');
  const isQuoted = (row?: HunkLine) => {
    const code = row?.line.slice(1).trim() ?? '';
    return code !== '' && quote.trim() !== '' && (quote.includes(code) || code.includes(quote.trim()));
  };
  const isRemoved = removed && !isQuoted(present) && (isQuoted(removed) || (!quote.trim() && !present));
  const row = isRemoved ? removed : present;
  return file && row && positionOf(file, row);
}
