import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readBlobs } from '../../git/blobs.ts';
import { foldersAbove, readAttributeAt } from '../../git/filters.ts';
import type { DiffFile } from '../../model/target.ts';
import { decodeBytes } from '../../system/text.ts';
import type { DiffSource } from './sides.ts';

/** What a marker may say before the word: `Code generated`, `This file was automatically @generated`. */
const LEAD = String.raw`[^\w\n]*(?:(?:warning|note|caution|this|the|following|file|code|source|header|module|is|was|has|been|an?|auto|automatically|machine)\W*){0,8}`;
const MARKER = new RegExp(
  String.raw`^(?:${LEAD}|[^\n]{0,40}[.:-] )(?:(?<=@)generated\b|@generated\b|(?<=<)auto-generated|generated(?= (?:by|from|with|using|via|at|on|for|code|file|source|automatically|protocol)\b| ?[^\w ]| +do not).{0,120}\bDO NOT (?:EDIT|MODIFY)\b)`,
  'i',
);
const COMMENT = /^[ \t]*(\/\/|\/?\*|#|--|;|<!--)/;
/** What a language wants before any comment. */
const PREAMBLE = /^\s*(<\?(php|xml .*\?>)|<!doctype .*|["']use strict["'];?|package [\w.]+;?|@echo off)?\s*$/i;
const MARKER_LINES = 5;
const MARKER_BYTES = 1000;
/** Reading the top of every file would cost as much as the diff. One that is passed over is simply reviewed. */
const MOST_LOOKUPS = 200;

/** Skips the files that the base already calls generated, by a marker at their top or by `linguist-generated`. */
export async function skipGenerated(repository: DiffSource, base: string, files: DiffFile[]): Promise<void> {
  const candidates = files
    .filter((file) => file.oldId && file.change !== 'renamed' && !showsPlainTop(file))
    .sort((a, b) => (b.patchBytes ?? 0) - (a.patchBytes ?? 0))
    .slice(0, MOST_LOOKUPS);
  const inBase = foldersAbove(files.map(({ path }) => path))
    .map((folder) => `${folder}.gitattributes`)
    .filter((path) => !repository.onDisk || existsSync(join(repository.root, path)))
    .map((path) => `${base}:${path}`);
  const ids = candidates.map(({ oldId = '' }) => oldId);
  const [tops, attributes] = await Promise.all([
    readBlobs(repository, ids, MARKER_BYTES),
    readBlobs(repository, inBase),
  ]);
  for (const [index, file] of candidates.entries()) {
    const top = tops[index];
    if (top && hasMarker(file.path, decodeBytes(top.bytes).split('\n')) && !removesMarker(file))
      file.skip = 'generated';
  }
  if (!attributes.some((blob) => blob?.bytes.includes('linguist-generated'))) return;

  const paths = [...new Set(files.flatMap(({ path, oldPath }) => [path, oldPath]))];
  const values = await readAttributeAt(repository, base, paths, 'linguist-generated');
  const isGenerated = (path: string) => /^(set|true)$/.test(values.get(path) ?? '');
  for (const file of files) if (isGenerated(file.path) && isGenerated(file.oldPath)) file.skip = 'generated';
}

/** Only the comment that opens a file speaks of that file. After any code, it may be text that a script prints. */
function hasMarker(path: string, lines: string[]): boolean {
  // In Markdown, `#` and `*` begin a heading and a list.
  const comment = /\.(mdx?|markdown)$/i.test(path) ? /^\s*(<!--|\{\/\*)/ : COMMENT;
  let inBlock = false;
  for (const line of lines.slice(0, MARKER_LINES)) {
    if (!inBlock && PREAMBLE.test(line)) continue;
    if (!inBlock && !comment.test(line)) return false;
    if (MARKER.test(line)) return true;
    inBlock = (inBlock || /^\s*(\/\*|<!--)/.test(line)) && !/\*\/|-->/.test(line);
  }
  return false;
}

/** The first hunk already shows that the old file has no marker. */
function showsPlainTop({ hunks: [first], binary }: DiffFile): boolean {
  if (!first || first.oldStart > 1 || binary) return false;
  const top = first.lines.filter((line) => line[0] !== '+').slice(0, MARKER_LINES);
  // Git shows three lines after a change, unless the file ends.
  const isWhole = top.length === MARKER_LINES || first.lines.at(-3)?.[0] !== ' ' || first.lines.at(-1)?.[0] !== ' ';
  return isWhole && !top.some((line) => /generated/i.test(line));
}

/** Such a file is kept by hand from now on. */
function removesMarker({ change, hunks: [first] }: DiffFile): boolean {
  if (change === 'deleted' || !first || first.oldStart > MARKER_LINES) return false;
  const marks = (sign: string) => first.lines.some((line) => line[0] === sign && MARKER.test(line.slice(1)));
  return marks('-') && !marks('+');
}
