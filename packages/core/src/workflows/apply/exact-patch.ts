// The patch of `ask --write` or `fix`. Git made it, so git applies it.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFromDisk, statsOf } from '../../git/disk.ts';
import { git, gitFields, type Repository, unlessGitFails } from '../../git/git.ts';
import { noLongerFits, refuse } from './edits.ts';

const APPLY = ['apply', '--whitespace=nowarn'];

/** The paths that it changes. Throws unless all of it fits. */
export async function checkPatch(repository: Repository, patch: string): Promise<string[]> {
  const rows = await gitFields(repository, [...APPLY, '--numstat', '-z'], { input: patch });
  const paths = [...new Set(rows.map((row) => row.replace(/^\S+\t\S+\t/, '')))];
  const fits = async (...only: string[]) =>
    (await unlessGitFails(git(repository, [...APPLY, '--check', ...only], { input: patch }))) !== null;
  if (await fits()) return paths;
  const misfits: string[] = [];
  for (const path of paths) if (!(await fits(`--include=${path.replace(/[*?[\\]/g, '\\$&')}`))) misfits.push(path);
  throw noLongerFits(misfits.length > 0 ? misfits : paths, 'Run it again, for a new one.');
}

/**
 * Git removes every file that it changes before it writes the first, and gives them modes of its own. So each is held
 * here, to be put back after a failure. Once begun it is not cancelled.
 */
export async function writePatch(repository: Repository, patch: string, paths: string[]): Promise<void> {
  const held = paths.map((path) => {
    const [file, stats] = [join(repository.root, path), statsOf(repository, path)];
    return { path, file, stats, bytes: stats?.isFile() ? readFileSync(file) : undefined };
  });
  try {
    await git({ ...repository, context: { ...repository.context, signal: undefined } }, APPLY, { input: patch });
  } catch (error) {
    for (const { path, file, stats } of held) if (!stats && statsOf(repository, path)) rmSync(file);
    for (const { file, bytes } of held) {
      if (!bytes || readFromDisk(file, bytes.length + 1)?.bytes.equals(bytes)) continue;
      // A folder may have taken its place.
      rmSync(file, { recursive: true, force: true });
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes);
    }
    throw refuse((error as Error).message);
  } finally {
    for (const { path, file, stats } of held) {
      const now = statsOf(repository, path);
      if (stats?.isFile() && now?.isFile() && now.mode !== stats.mode) chmodSync(file, stats.mode);
    }
  }
}
