import { parsePullUrl } from '../../forges/github/address.ts';
import { fetchFiles, readBaseTip, withLogin } from '../../forges/github/fetch.ts';
import { fetchHistory } from '../../forges/github/history.ts';
import { type LocatedPull, locatePull } from '../../forges/github/pull.ts';
import { type Repository, unlessGitFails } from '../../git/git.ts';
import { short } from '../../git/revisions.ts';
import type { Target, TargetOptions } from '../../model/target.ts';
import { oneLine } from '../../report/markup.ts';
import { cleanText } from '../../system/text.ts';
import { type Comparison, targetFromComparison } from './change.ts';

/** A pull request's head against its merge base, as GitHub has them. The user's checkout plays no part. */
export async function targetFromPull(
  clone: Repository,
  given: string | number,
  options: TargetOptions,
): Promise<Target> {
  const located = await locatePull(given, clone);
  const repository = withLogin(clone, located.address.host);
  const { base, notes } = await findBase(repository, located);
  const { mergeBase, commits } = await fetchHistory(repository, located, base);
  await fetchFiles(repository, located, commits);

  const { pull } = located;
  const { host, slug, number } = parsePullUrl(pull.html_url);
  const head = pull.head.sha;
  const comparison: Comparison = {
    base: mergeBase,
    to: { treeish: head },
    // The author chooses the merge base, and could choose one from before a rule was made.
    rulesFrom: base,
    commits,
    label: `pull request ${slug}#${number} (${short(head)}) against ${oneLine(pull.base.ref)} (merge base ${short(mergeBase)})`,
    thread: `pr ${host}/${slug}#${number}`.toLowerCase(),
    description: cleanText(`${pull.title}\n\n${pull.body ?? ''}`).trim(),
    pr: { url: pull.html_url, number, base: mergeBase, head },
    notes,
  };
  return targetFromComparison(repository, comparison, options);
}

/** What it would be merged into. GitHub's `base.sha` stays where the branch was at the last push. */
async function findBase(repository: Repository, located: LocatedPull): Promise<{ base: string; notes: string[] }> {
  const { state, merged, base } = located.pull;
  // By now the branch may hold the change itself, and with it rules of the author's own.
  if (state !== 'open')
    return { base: base.sha, notes: [`This pull request is already ${merged ? 'merged' : 'closed'}.`] };
  // A clone that has the commits can do without git's access to the remote.
  const tip = await unlessGitFails(readBaseTip(repository, located));
  if (tip) return { base: tip, notes: [] };
  const note = `Git could not read the tip of ${oneLine(base.ref)}, so the base and its rules are those of the last push.`;
  return { base: base.sha, notes: [note] };
}
