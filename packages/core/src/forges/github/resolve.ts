import { type Repository, unlessGitFails } from '../../git/git.ts';
import { short } from '../../git/revisions.ts';
import type { Comparison } from '../../model/target.ts';
import { oneLine } from '../../system/controls.ts';
import { cleanText } from '../../system/text.ts';
import { parsePullUrl } from './address.ts';
import { fetchFiles, readBaseTip, withLogin } from './fetch.ts';
import { fetchHistory } from './history.ts';
import { type LocatedPull, locatePull } from './pull.ts';

/** A pull request's head against its merge base, as GitHub has them. The user's checkout plays no part. */
export async function resolvePull(clone: Repository, given: string | number) {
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
  return { repository, comparison };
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
