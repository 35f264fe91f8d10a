import * as z from 'zod/mini';
import { InputError, withDeadline } from '../context.ts';
import { git, gitLine, type Repository } from '../target/git.ts';
import { findMergeBase, isShallow } from '../target/revisions.ts';
import { findGh } from './program.ts';
import { commitId, type LocatedPull } from './pull.ts';

const FETCH_DEADLINE_MS = 10 * 60_000;
/** Objects arrive, and nothing else changes, whatever the user's config says. */
const OBJECTS_ONLY = [
  '--quiet',
  '--refmap=',
  '--no-write-fetch-head',
  '--no-tags',
  '--no-prune',
  '--no-recurse-submodules',
  '--no-auto-gc',
];

const commit = z.object({ sha: commitId });
const comparisonSchema = z.object({ merge_base_commit: commit, ahead_by: z.number(), commits: z.array(commit) });

interface History {
  mergeBase: string;
  /** The pull request's own commits, as arguments for `git log`. */
  commits: string[];
}

/** Brings the pull request's commits into the repository. They are asked for by id, so a push meanwhile is harmless. */
export async function fetchHistory(repository: Repository, located: LocatedPull): Promise<History> {
  const { base, head } = located.pull;
  if (await isShallow(repository)) return fetchShallow(repository, located);
  const present = await git(repository, ['cat-file', '--batch-check'], { input: `${base.sha}\n${head.sha}\n` });
  if (present.includes('missing')) await fetch(repository, located, [], [base.sha, head.sha]);
  const mergeBase = await findMergeBase(repository, base.sha, head.sha);
  if (!mergeBase) throw new InputError(`Pull request ${located.address.number} shares no commit with ${base.ref}.`);
  return { mergeBase, commits: [head.sha, `^${base.sha}`] };
}

/** A cut history can give no merge base or a wrong one, so GitHub is asked. */
async function fetchShallow(repository: Repository, located: LocatedPull): Promise<History> {
  const { api, address, pull } = located;
  const [comparison, withParent] = await Promise.all([
    api.get(`repos/${address.slug}/compare/${pull.base.sha}...${pull.head.sha}`, comparisonSchema),
    gitLine(repository, ['rev-list', '--all', '--min-parents=1', '--max-count=1']),
  ]);
  const mergeBase = comparison.merge_base_commit.sha;
  // `--depth` fetches the least, but would cut short any history that the clone has.
  const depth = `--${withParent ? 'deepen' : 'depth'}=${comparison.ahead_by + 1}`;
  await fetch(repository, located, [depth], [pull.base.sha, pull.head.sha, mergeBase]);
  const listed = comparison.commits.map(({ sha }) => sha);
  // GitHub lists 250 at most.
  const isWhole = listed.length > 0 && listed.length === comparison.ahead_by;
  return { mergeBase, commits: isWhole ? ['--no-walk', ...listed] : [pull.head.sha, `^${mergeBase}`] };
}

async function fetch(repository: Repository, { address, source }: LocatedPull, flags: string[], ids: string[]) {
  const { context } = repository;
  const deadline = AbortSignal.timeout(FETCH_DEADLINE_MS);
  // After the user's own helpers, for a checkout that kept no credentials.
  const helper = `!'${findGh(context).replaceAll("'", "'\\''")}' auth git-credential`;
  const fetching: Repository = {
    ...repository,
    context: withDeadline(context, deadline),
    config: [[`credential.https://${address.host}.helper`, helper]],
  };
  await git(fetching, ['fetch', ...OBJECTS_ONLY, ...flags, '--', source, ...new Set(ids)]).catch((error) => {
    if (!deadline.aborted && !(error instanceof InputError)) throw error;
    const why = deadline.aborted ? `git fetch did not end in ${FETCH_DEADLINE_MS / 60_000} minutes.` : error.message;
    throw new InputError(`The commits of pull request ${address.number} could not be fetched. ${why}`);
  });
}
