// Git's traffic with the repository that has a pull request.

import * as z from 'zod/mini';
import { SUBMODULE_MODE } from '../../git/disk.ts';
import { git, gitLine, type Repository } from '../../git/git.ts';
import { findMergeBase, isShallow } from '../../git/revisions.ts';
import { InputError, withDeadline } from '../../model/context.ts';
import { shellWord } from '../../system/template.ts';
import { GitHubError } from './api.ts';
import { DEADLINE_MS, findGh } from './gh.ts';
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
/** How many more commits each try fetches. The last is all of them. */
const DEEPER_BY = [32, 256, 2048, 2 ** 30];

const commit = z.object({ sha: commitId });
const comparisonSchema = z.object({ merge_base_commit: commit, ahead_by: z.number(), commits: z.array(commit) });

/**
 * Lends git gh's login, after the user's own helpers, for a checkout that kept no credentials.
 * In a partial clone any command may fetch, so every one needs it.
 */
export function withLogin(repository: Repository, host: string): Repository {
  const helper = `!${shellWord(findGh(repository.context))} auth git-credential`;
  return { ...repository, config: [...(repository.config ?? []), [`credential.https://${host}.helper`, helper]] };
}

/** Where the base branch is now. Undefined once it has been deleted. */
export async function readBaseTip(repository: Repository, { source, pull }: LocatedPull): Promise<string | undefined> {
  const ref = `refs/heads/${pull.base.ref}`;
  const listing = await gitWithin(DEADLINE_MS, repository, ['ls-remote', '--heads', '--', source, ref]);
  const rows = listing.split('\n').map((line) => line.split('\t'));
  return rows.find(([, name]) => name === ref)?.[0];
}

/** Fetches the pull request's own `commits`, as arguments for `git log`, and finds where they leave the commit `base`. */
export async function fetchHistory(repository: Repository, located: LocatedPull, base: string) {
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

/** Objects are asked for by id, so a push meanwhile is harmless. */
async function fetchObjects(repository: Repository, located: LocatedPull, ids: string[], ...flags: string[]) {
  const args = ['fetch', ...OBJECTS_ONLY, ...flags, '--stdin', '--', located.source];
  await gitWithin(FETCH_DEADLINE_MS, repository, args, `${[...new Set(ids)].join('\n')}\n`).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `The commits of pull request ${located.address.number} could not be fetched. ${error.message}`,
    );
  });
}

/**
 * In a partial clone: each version of the files that the commits change, which git would fetch commit by commit, and
 * for a reviewer to read, the rest of the head but for what a sparse checkout leaves out.
 */
export async function fetchFiles(repository: Repository, located: LocatedPull, commits: string[]): Promise<void> {
  const isPartial = await gitLine(repository, ['config', '--bool', `remote.${located.source}.promisor`]);
  if (isPartial !== 'true') return;
  const [changes, objects, index] = await Promise.all([
    git(repository, ['log', '--format=', '--raw', '--no-abbrev', '--no-renames', ...commits, '--']),
    git(repository, ['rev-list', '--objects', '--quiet', '--missing=print', '--no-walk', located.pull.head.sha]),
    git(repository, ['ls-files', '-t', '--stage']),
  ]);
  const changed = [...changes.matchAll(/^:(\d+) (\d+) (\w+) (\w+) /gm)]
    .flatMap(([, oldMode, newMode, oldId, newId]) => [
      [oldMode, oldId],
      [newMode, newId],
    ])
    .flatMap(([mode, id = '']) => (Number(mode) === 0 || mode === SUBMODULE_MODE ? [] : id));
  const leftOut = new Set(index.match(/(?<=^S \d+ )\w+/gm));
  const ids = [...changed, ...(objects.match(/(?<=^\?)\w+/gm) ?? []).filter((id) => !leftOut.has(id))];
  // Told of our commits, the server would take their files for granted.
  const config: Repository['config'] = [...(repository.config ?? []), ['fetch.negotiationAlgorithm', 'noop']];
  if (ids.length > 0) await fetchObjects({ ...repository, config }, located, ids, '--no-filter');
}

function gitWithin(ms: number, repository: Repository, args: string[], input?: string): Promise<string> {
  const deadline = AbortSignal.timeout(ms);
  return git({ ...repository, context: withDeadline(repository.context, deadline) }, args, { input }).catch((error) => {
    throw deadline.aborted ? new InputError(`git ${args[0]} did not end in ${ms / 1000}s.`) : error;
  });
}
