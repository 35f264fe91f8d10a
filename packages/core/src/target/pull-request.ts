import { parsePullUrl } from '../github/address.ts';
import { fetchHistory } from '../github/fetch.ts';
import { locatePull } from '../github/pull.ts';
import { oneLine } from '../report/markup.ts';
import { cleanText } from '../text.ts';
import type { Comparison } from './change.ts';
import type { Repository } from './git.ts';
import { short } from './revisions.ts';

/** A pull request's head against its merge base, as GitHub has them. The user's checkout plays no part. */
export async function pullRequestWork(repository: Repository, given: string | number): Promise<Comparison> {
  const located = await locatePull(given, repository);
  const { pull } = located;
  const { mergeBase, commits } = await fetchHistory(repository, located);
  const { host, slug, number } = parsePullUrl(pull.html_url);
  const head = pull.head.sha;
  return {
    base: mergeBase,
    to: { treeish: head },
    // The author chooses the merge base, and could choose one from before a rule was made.
    rulesFrom: pull.base.sha,
    commits,
    label: `pull request ${slug}#${number} (${short(head)}) against ${oneLine(pull.base.ref)} (merge base ${short(mergeBase)})`,
    thread: `pr ${host}/${slug}#${number}`.toLowerCase(),
    description: cleanText(`${pull.title}\n\n${pull.body ?? ''}`).trim(),
    pr: { url: pull.html_url, number, base: mergeBase, head },
    notes: pull.state === 'open' ? [] : [`This pull request is already ${pull.merged ? 'merged' : 'closed'}.`],
  };
}
