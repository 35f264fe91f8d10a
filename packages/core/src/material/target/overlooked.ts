import { statsOf } from '../../git/disk.ts';
import { git, gitFields, pathIn, type Repository, unlessGitFails } from '../../git/git.ts';
import type { DiffFile } from '../../model/target.ts';
import { isSecretFile, SECRET_NAMES } from '../../secrets/files.ts';

/** What no diff shows. `edited` differ on disk, but are marked assume-unchanged or skip-worktree. */
export async function listOverlooked(repository: Repository, onDisk: boolean) {
  const unignored = SECRET_NAMES.map((name) => `--exclude=!${name}`);
  const listing = ['ls-files', '-z', '-v', '--stage', '--others', '--exclude-standard', ...unignored];
  const entries = await gitFields(repository, listing);
  const pathOf = (entry: string) => (entry[0] === '?' ? entry.slice(2) : pathIn(entry));
  const edited: string[] = [];
  const present: string[] = [];
  for (const entry of onDisk ? entries.filter((entry) => /^[hSs] 100/.test(entry)) : []) {
    const stats = statsOf(repository, pathOf(entry));
    if (stats?.isFile()) present.push(entry);
    // A sparse checkout leaves its skip-worktree files out.
    else if (stats || entry[0] === 'h') edited.push(pathOf(entry));
  }
  if (present.length > 0) {
    const input = present.map((entry) => `"${pathOf(entry).replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`);
    const ids = await unlessGitFails(git(repository, ['hash-object', '--stdin-paths'], { input: input.join('') }));
    for (const [index, id] of (ids?.split('\n') ?? present).entries()) {
      const entry = present[index];
      if (entry && entry.split(' ')[2] !== id) edited.push(pathOf(entry));
    }
  }
  // Those that may be links, with the ignored ones that have a secret name.
  const links = entries.filter((entry) => /^(\?|. 120000) /.test(entry)).map(pathOf);
  const untracked = entries.filter((entry) => entry[0] === '?').map(pathOf);
  return { edited, links, secretFiles: untracked.filter(isSecretFile) };
}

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
