// Git's traffic with the repository that has a pull request.

import { SUBMODULE_MODE } from '../../git/disk.ts';
import { git, gitLine, type Repository } from '../../git/git.ts';
import { InputError, withDeadline } from '../../model/context.ts';
import { DEADLINE_MS, findGh } from './program.ts';
import type { LocatedPull } from './pull.ts';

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

/**
 * Lends git gh's login, after the user's own helpers, for a checkout that kept no credentials.
 * In a partial clone any command may fetch, so every one needs it.
 */
export function withLogin(repository: Repository, host: string): Repository {
  const helper = `!'${findGh(repository.context).replaceAll("'", "'\\''")}' auth git-credential`;
  return { ...repository, config: [...(repository.config ?? []), [`credential.https://${host}.helper`, helper]] };
}

/** Where the base branch is now. Undefined once it has been deleted. */
export async function readBaseTip(repository: Repository, { source, pull }: LocatedPull): Promise<string | undefined> {
  const ref = `refs/heads/${pull.base.ref}`;
  const listing = await gitWithin(DEADLINE_MS, repository, ['ls-remote', '--heads', '--', source, ref]);
  const rows = listing.split('\n').map((line) => line.split('\t'));
  return rows.find(([, name]) => name === ref)?.[0];
}

/** Objects are asked for by id, so a push meanwhile is harmless. */
export async function fetchObjects(repository: Repository, located: LocatedPull, ids: string[], ...flags: string[]) {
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
