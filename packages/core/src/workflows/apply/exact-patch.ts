// The patch of `ask --write` or `fix`. Git made it, so git applies it.
import { git, gitFields, type Repository, unlessGitFails } from '../../git/git.ts';
import { noLongerFits } from './edits.ts';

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

/** Once begun it is not cancelled, or half of it could be left. */
export const writePatch = (repository: Repository, patch: string): Promise<string> =>
  git({ ...repository, context: { ...repository.context, signal: undefined } }, APPLY, { input: patch });
