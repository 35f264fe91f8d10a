import { git, unlessGitFails } from '../../git/git.ts';
import { NO_GIT_NOTE, type ResolvedText } from '../../material/target/text.ts';
import type { Context } from '../../model/context.ts';
import type { ReviewerView } from '../../model/target.ts';
import { fingerprint } from '../../secrets/copies.ts';
import { digest } from '../../system/digest.ts';

/** What a model may read beside a text that is no target, and the notes for the user. */
export async function viewBeside({ root, tree, closedFiles, values, notes }: ResolvedText, context: Context) {
  const isRefused = root && tree && (await unlessGitFails(git({ root, context }, ['rev-parse', '--git-dir']))) === null;
  // With one salt for a repository, the turns of a conversation can add up their fingerprints.
  const fingerprints = fingerprint(values, digest(root));
  const view: ReviewerView = { root, tree: isRefused ? null : tree, closedFiles, fingerprints };
  return { view, notes: isRefused ? [...notes, NO_GIT_NOTE] : notes };
}
