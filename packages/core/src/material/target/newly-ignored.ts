import { gitFields, type Repository } from '../../git/git.ts';
import type { DiffFile } from '../../model/target.ts';

/**
 * The untracked paths that a `.gitignore` line of this very change hides. They are listed and not sent: such a
 * line is as often there to keep a file private.
 */
export async function newlyIgnored(repository: Repository, files: DiffFile[]): Promise<string[]> {
  const added = new Set<string>();
  for (const { path, hunks } of files.filter((file) => /(^|\/)\.gitignore$/.test(file.path))) {
    for (const line of hunks.flatMap(({ lines }) => lines)) {
      if (line[0] === '+') added.add(`${path}\0${line.slice(1).trim()}`);
    }
  }
  if (added.size === 0) return [];
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  // After `./`, a leading colon is no pathspec magic.
  const input = (await gitFields(repository, listing)).map((path) => `./${path}\0`).join('');
  const fields = await gitFields(repository, ['check-ignore', '-z', '-v', '--stdin'], { input, accept: [1] });
  const hidden: string[] = [];
  for (let at = 0; at < fields.length; at += 4) {
    const [source, , pattern = '', path = ''] = fields.slice(at, at + 4);
    if (added.has(`${source}\0${pattern.trim()}`)) hidden.push(path.slice('./'.length));
  }
  const shown = new Set(files.map(({ path }) => path));
  return hidden.filter((path) => !shown.has(path));
}
