import * as z from 'zod/mini';
import { git, gitLine, type Repository } from '../../git/git.ts';
import { findMergeBase, isShallow } from '../../git/revisions.ts';
import { InputError } from '../../model/context.ts';
import { fetchObjects } from './fetch.ts';
import { commitId, type LocatedPull } from './pull.ts';
import { GitHubError } from './refusal.ts';

/** How many more commits each try fetches. The last is all of them. */
const DEEPER_BY = [32, 256, 2048, 2 ** 30];

const commit = z.object({ sha: commitId });
const comparisonSchema = z.object({ merge_base_commit: commit, ahead_by: z.number(), commits: z.array(commit) });

interface History {
  mergeBase: string;
  /** The pull request's own commits, as arguments for `git log`. */
  commits: string[];
}

/** Brings the pull request's commits into the repository, and finds where they leave the commit `base`. */
export async function fetchHistory(repository: Repository, located: LocatedPull, base: string): Promise<History> {
  const { address, pull } = located;
  const ends = [...new Set([base, pull.head.sha])];
  if (await isShallow(repository)) {
    const history = await fetchAsCompared(repository, located, base);
    if (history) return history;
    await fetchUntilJoined(repository, located, base);
  } else {
    // With `--missing`, a partial clone does not fetch each one with all of its history.
    const present = await git(repository, ['rev-list', '--no-walk', '--missing=print', '--ignore-missing', ...ends]);
    if (!ends.every((id) => present.includes(id))) await fetchObjects(repository, located, ends);
  }
  const mergeBase = await findMergeBase(repository, base, pull.head.sha);
  if (!mergeBase) throw new InputError(`Pull request ${address.number} shares no commit with ${pull.base.ref}.`);
  return { mergeBase, commits: [pull.head.sha, `^${base}`] };
}

/** A cut history can give no merge base or a wrong one, so GitHub is asked. It may give up on a huge change. */
async function fetchAsCompared(repository: Repository, located: LocatedPull, base: string) {
  const { api, address, pull } = located;
  const head = pull.head.sha;
  const comparison = await api
    .get(`repos/${address.slug}/compare/${base}...${head}`, comparisonSchema)
    .catch((error) => {
      if (!(error instanceof GitHubError)) throw error;
    });
  if (!comparison) return undefined;
  const mergeBase = comparison.merge_base_commit.sha;
  await fetchAtDepth(repository, located, [base, head, mergeBase], comparison.ahead_by + 1);
  const listed = comparison.commits.map(({ sha }) => sha);
  // GitHub lists 250 at most.
  const isWhole = listed.length > 0 && listed.length === comparison.ahead_by;
  return { mergeBase, commits: isWhole ? ['--no-walk', ...listed] : [head, `^${mergeBase}`] };
}

/** A first common commit is not enough: a nearer one may lie behind any cut that only one side reaches. */
async function fetchUntilJoined(repository: Repository, located: LocatedPull, base: string): Promise<void> {
  const head = located.pull.head.sha;
  for (const depth of DEEPER_BY) {
    await fetchAtDepth(repository, located, [base, head], depth);
    const cut = await gitLine(repository, ['rev-list', '--max-parents=0', '--max-count=1', `${base}...${head}`]);
    if (!cut || !(await isShallow(repository))) return;
  }
}

async function fetchAtDepth(repository: Repository, located: LocatedPull, ids: string[], depth: number) {
  const withParent = await gitLine(repository, ['rev-list', '--all', '--min-parents=1', '--max-count=1']);
  // `--depth` fetches the least, but would cut short any history that the clone has.
  await fetchObjects(repository, located, ids, `--${withParent ? 'deepen' : 'depth'}=${depth}`);
}
