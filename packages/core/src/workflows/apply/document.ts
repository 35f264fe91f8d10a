// A revised plan or prompt takes the place of its file.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { statsOf } from '../../git/disk.ts';
import { git } from '../../git/git.ts';
import type { Context } from '../../model/context.ts';
import { runPath } from '../../store/runs.ts';
import { saveText } from '../../system/files.ts';
import { withScratch } from '../../system/scratch.ts';
import { cleanText, decodeBytes, encodeLike } from '../../system/text.ts';
import { type Edit, holdsMask, refuse, writeEdits } from './edits.ts';
import { MASK } from './hunks.ts';

/** Returns where the text that it replaced is kept, since a plan is seldom in git. */
export async function replaceDocument(
  file: string,
  { run, revision, onDiff }: { run: string; revision: string; onDiff?: (diff: string) => void },
  context: Context,
): Promise<string> {
  const [root, path] = [dirname(file), basename(file)];
  const before = readFileSync(file);
  const text = decodeBytes(before);
  const mask = MASK.exec(revision)?.[0];
  if (mask && !text.includes(mask)) throw holdsMask(file);
  const revised = `${cleanText(revision).trimEnd()}\n`;
  const after = encodeLike(revised.replaceAll('\n', /\r?\n|\r/.exec(text)?.[0] ?? '\n'), before);
  onDiff?.(await diffOf(path, cleanText(text), revised, context));

  const kept = runPath(context.env, run, 'replaced', path);
  if (!saveText(kept, text)) throw refuse(`${dirname(kept)} cannot be written, so the present text would be lost.`);
  const edit: Edit = { path, before, after, mode: statsOf({ root, context }, path)?.mode };
  await writeEdits(root, [edit]);
  return kept;
}

function diffOf(name: string, before: string, after: string, context: Context): Promise<string> {
  return withScratch(context.env, ({ path: root }) => {
    const sides = [join('a', name), join('b', name)];
    for (const [at, text] of [before, after].entries()) saveText(join(root, sides[at] ?? ''), text);
    const flags = ['--no-index', '--no-ext-diff', '--no-textconv', '--no-prefix'];
    return git({ root, context }, ['diff', ...flags, '--', ...sides], { accept: [1] });
  });
}
