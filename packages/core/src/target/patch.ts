import { StringDecoder } from 'node:string_decoder';
import { MAX_TEXT_BYTES } from '../text.ts';
import type { Budget } from './budget.ts';
import { parseDiff } from './diff.ts';
import { readHeader } from './diff-header.ts';
import type { DiffFile } from './types.ts';

/** Each overrides a setting that would change the result or run a program. */
export const DIFF_FLAGS = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--no-relative',
  '--find-renames',
  '-l1000',
  '--diff-algorithm=myers',
  '--indent-heuristic',
  // To look inside a submodule, git would run that repository's filters.
  '--ignore-submodules=dirty',
];

export const PATCH_FLAGS = [
  ...DIFF_FLAGS,
  '--patch',
  '--unified=3',
  '--inter-hunk-context=0',
  '--full-index',
  '--submodule=short',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

/**
 * Parses git's patch while git is still writing it. A file whose header `wants` turns down is returned without its
 * hunks, which are never held in memory.
 */
export async function readPatch(
  output: AsyncIterable<Buffer>,
  wants: (header: DiffFile) => boolean,
  budget: Budget,
): Promise<DiffFile[]> {
  const files: DiffFile[] = [];
  let lines: string[] = [];
  let size = 0;
  let stage: 'header' | 'hunks' | 'dropped' = 'header';
  const finish = () => {
    const file = parseDiff(lines)[0]?.file;
    if (file) {
      budget(file.path, size);
      files.push(file);
    }
    lines = [];
    size = 0;
    stage = 'header';
  };
  const take = (line: string) => {
    if (line[0] === 'd' && line.startsWith('diff --git ')) finish();
    if (stage === 'header' && line[0] === '@') stage = wants(readHeader(lines, 0).file) ? 'hunks' : 'dropped';
    if (stage === 'dropped') return;
    lines.push(line);
    size += line.length + 1;
  };

  const decoder = new StringDecoder();
  let unfinished = '';
  for await (const chunk of output) {
    const batch = decoder.write(chunk).split('\n');
    batch[0] = unfinished + batch[0];
    unfinished = batch.pop() ?? '';
    for (const line of batch) take(line);
    if (size > MAX_TEXT_BYTES) finish();
  }
  finish();
  return files;
}
