// Git only narrows down which files to look at. What is a hit is decided on the masked text alone, and a file without
// one leaves no trace: no count, no error, no place in a page. So no answer depends on what a mask covers.
import { setImmediate as breathe } from 'node:timers/promises';
import ignore from 'ignore';
import * as z from 'zod/mini';
import type { Tool } from '../../model/tools.ts';
import { splitLines } from '../../system/text.ts';
import { below, type Query, Refusal, unlessRefusal } from '../entries.ts';
import { type Files, type Found, find, openText, type TextFile } from '../files.ts';
import { locate } from '../paths.ts';
import type { Pattern } from './pattern.ts';
import {
  defineTool,
  excerpt,
  type FilesAt,
  firstRow,
  optionalNumber,
  optionalText,
  pageOf,
  printable,
} from './tool.ts';

const MOST_HITS = 100;
const HIT_LENGTH = 240;
const BREATH_MS = 100;
const MOST_STARS = 5;
const NO_HITS =
  '[No match. Closed, binary, huge and LFS files are not searched, nor a dependency or submodule unless `path` names it]';

export function searchTool(filesAt: FilesAt): Tool {
  return defineTool({
    name: 'search',
    description: 'Find lines by regular expression; (?i) ignores case. path: a folder, file or glob.',
    input: { pattern: z.string(), path: optionalText, from: optionalNumber },
    doing: ({ pattern }) => `searching for ${pattern}`,
    async run({ pattern: source, path = '', from }, signal) {
      const pattern = (await import('./pattern.ts')).readPattern(source);
      const files = await filesAt();
      const query: Query = { sieve: pattern.sieve, ignoresCase: pattern.ignoresCase, signal, notes: new Set() };
      const first = firstRow(from);
      const page = await pageOf(hitsIn(files, filesToSearch(files, path, query), pattern, first), first, MOST_HITS);
      const notes = [...query.notes].map((note) => `[${note}]`);
      return { text: [...(page.length > 0 ? page : [NO_HITS]), ...notes].join('\n') };
    },
  });
}

type Candidates = AsyncIterable<{ path: string; file: TextFile }>;

async function* filesToSearch(files: Files, given: string, query: Query): Candidates {
  const { found, isWanted } = await readScope(files, given);
  if (found.entry.kind !== 'folder') return yield { path: found.path, file: await openText(files, found) };
  let breathed = performance.now();
  for await (const name of found.entry.filesWith(query)) {
    if (performance.now() - breathed > BREATH_MS) breathed = await breathe(0).then(() => performance.now());
    query.signal.throwIfAborted();
    if (!isWanted(name)) continue;
    const path = below(found.path, name);
    const place = await unlessRefusal(locate(files, path));
    // What a link leads to is found under its own name.
    if (place?.path !== path || place.entry?.kind !== 'file') continue;
    const file = await unlessRefusal(openText(files, { ...place, entry: place.entry }));
    if (file) yield { path, file };
  }
}

/** A glob is read as in `.gitignore`, from the folder before its first star. */
async function readScope(files: Files, given: string): Promise<{ found: Found; isWanted(path: string): boolean }> {
  const star = given.indexOf('*');
  if (star < 0) return { found: await find(files, given), isWanted: () => true };
  const start = given.lastIndexOf('/', star) + 1;
  const glob = given.slice(start);
  if (glob.length > 200 || (glob.match(/\*+/g)?.length ?? 0) > MOST_STARS || /\{.*\{/s.test(glob))
    throw new Refusal('Use a simpler glob, such as src/**/*.{js,ts}.');
  const [braces = '', endings] = /\{(.*)\}/.exec(glob) ?? [];
  const globs = ignore({ allowRelativePaths: true }).add(
    endings?.split(',').map((ending) => glob.replace(braces, () => ending)) ?? glob,
  );
  return { found: await find(files, given.slice(0, start)), isWanted: (path) => globs.ignores(path) };
}

async function* hitsIn({ secrets }: Files, candidates: Candidates, pattern: Pattern, first: number) {
  let number = 0;
  for await (const { path, file } of candidates) {
    const shown = await file.shown();
    const lines = splitLines(shown);
    let name: string | undefined;
    for (const [at, start] of pattern.findIn(lines, shown !== file.text).entries()) {
      if (start < 0 || ++number < first) continue;
      const line = lines[at] ?? '';
      name ??= printable(await secrets.mask(path));
      const from = line.length > HIT_LENGTH ? Math.max(0, start - HIT_LENGTH / 4) : 0;
      yield `${name}:${at + 1}:${excerpt(line, HIT_LENGTH, from)}`;
    }
  }
}
