// Git's traffic with the repository that has a pull request.

import { SUBMODULE_MODE } from '../git/disk.ts';
import { git, gitLine, type Repository } from '../git/git.ts';
import { findMergeBase, isShallow } from '../git/revisions.ts';
import { InputError, withDeadline } from '../model/context.ts';
import type { ResolvedPull } from './forge.ts';
import { DEADLINE_MS } from './program.ts';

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

/** Where the base branch is now. Undefined once it has been deleted. */
export async function readBaseTip(repository: Repository, { source, base }: ResolvedPull): Promise<string | undefined> {
  const ref = `refs/heads/${base.ref}`;
  const listing = await gitWithin(DEADLINE_MS, repository, ['ls-remote', '--heads', '--', source, ref]);
  const rows = listing.split('\n').map((line) => line.split('\t'));
  return rows.find(([, name]) => name === ref)?.[0];
}

/** Fetches the pull request's own `commits`, as arguments for `git log`, and finds where they leave the commit `base`. */
export async function fetchHistory(repository: Repository, pull: ResolvedPull, base: string) {
  const ends = [...new Set([base, pull.head])];
  if (await isShallow(repository)) {
    const history = await fetchAsCompared(repository, pull, base);
    if (history) return history;
    await fetchUntilJoined(repository, pull, base);
  } else if ((await findMissing(repository, ends)).length > 0) await fetchObjects(repository, pull, ends);
  const mergeBase = await findMergeBase(repository, base, pull.head);
  if (!mergeBase) throw new InputError(`The ${pull.noun} ${pull.name} shares no commit with ${pull.base.ref}.`);
  return { mergeBase, commits: [pull.head, `^${base}`] };
}

/** A cut history can give no merge base or a wrong one, so the forge is asked. */
async function fetchAsCompared(repository: Repository, pull: ResolvedPull, base: string) {
  const comparison = await pull.compare?.(base);
  if (!comparison) return undefined;
  const { mergeBase, count, commits } = comparison;
  await fetchAtDepth(repository, pull, [base, pull.head, mergeBase], count + 1);
  const isWhole = commits.length > 0 && commits.length === count;
  return { mergeBase, commits: isWhole ? ['--no-walk', ...commits] : [pull.head, `^${mergeBase}`] };
}

export async function findMissing(repository: Repository, commits: string[]): Promise<string[]> {
  // With `--missing`, a partial clone does not fetch each one with all of its history.
  const present = await git(repository, ['rev-list', '--no-walk', '--missing=print', '--ignore-missing', ...commits]);
  return commits.filter((id) => !present.includes(id));
}

/** For a commit that the clone lacks, so that `--depth` cuts nothing short. */
export async function fetchReplaced(repository: Repository, pull: ResolvedPull, commit: string): Promise<void> {
  await fetchObjects(repository, pull, [commit], ...((await isShallow(repository)) ? ['--depth=1'] : []));
}

/** A first common commit is not enough: a nearer one may lie behind any cut that only one side reaches. */
async function fetchUntilJoined(repository: Repository, pull: ResolvedPull, base: string): Promise<void> {
  const head = pull.head;
  for (const depth of DEEPER_BY) {
    await fetchAtDepth(repository, pull, [base, head], depth);
    const cut = await gitLine(repository, ['rev-list', '--max-parents=0', '--max-count=1', `${base}...${head}`]);
    if (!cut || !(await isShallow(repository))) return;
  }
}

async function fetchAtDepth(repository: Repository, pull: ResolvedPull, ids: string[], depth: number) {
  const withParent = await gitLine(repository, ['rev-list', '--all', '--min-parents=1', '--max-count=1']);
  // `--depth` fetches the least, but would cut short any history that the clone has.
  await fetchObjects(repository, pull, ids, `--${withParent ? 'deepen' : 'depth'}=${depth}`);
}

/** Objects are asked for by id, so a push meanwhile is harmless. */
async function fetchObjects(repository: Repository, pull: ResolvedPull, ids: string[], ...flags: string[]) {
  const args = ['fetch', ...OBJECTS_ONLY, ...flags, '--stdin', '--', pull.source];
  await gitWithin(FETCH_DEADLINE_MS, repository, args, `${[...new Set(ids)].join('\n')}\n`).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`The commits of ${pull.noun} ${pull.number} could not be fetched. ${error.message}`);
  });
}

/**
 * In a partial clone: each version of the files that the commits change, which git would fetch commit by commit, and
 * for a reviewer to read, the rest of the head but for what a sparse checkout leaves out.
 */
export async function fetchFiles(repository: Repository, pull: ResolvedPull, commits: string[]): Promise<void> {
  const isPartial = await gitLine(repository, ['config', '--bool', `remote.${pull.source}.promisor`]);
  if (isPartial !== 'true') return;
  const [changes, objects, index] = await Promise.all([
    git(repository, ['log', '--format=', '--raw', '--no-abbrev', '--no-renames', ...commits, '--']),
    git(repository, ['rev-list', '--objects', '--quiet', '--missing=print', '--no-walk', pull.head]),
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
  if (ids.length > 0) await fetchObjects({ ...repository, config }, pull, ids, '--no-filter');
}

function gitWithin(ms: number, repository: Repository, args: string[], input?: string): Promise<string> {
  const deadline = AbortSignal.timeout(ms);
  return git({ ...repository, context: withDeadline(repository.context, deadline) }, args, { input }).catch((error) => {
    throw deadline.aborted ? new InputError(`git ${args[0]} did not end in ${ms / 1000}s.`) : error;
  });
}
