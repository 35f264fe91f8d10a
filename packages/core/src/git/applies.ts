import { git, type Repository, unlessGitFails } from './git.ts';

/** Whether `git apply` would take a patch. It runs the repository's filters, unless they are off. */
export async function applies(patch: string, repository: Repository): Promise<boolean> {
  return (
    (await unlessGitFails(git(repository, ['apply', '--check', '--whitespace=nowarn'], { input: patch }))) !== null
  );
}
