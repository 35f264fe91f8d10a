import { InputError } from '../model/context.ts';
import { git, gitLine, type Repository } from './git.ts';

export interface Revision {
  name: string;
  id: string;
}

export interface Trunk extends Revision {
  ref: string;
}

export interface Position {
  /** Null before the first commit. */
  head: string | null;
  /** Null when HEAD is detached. */
  branch: string | null;
  /** The first by name. `findBase` gives the one that the work was cut from. */
  trunk: Revision | null;
  /** The others that have a trunk's name, in the same order. */
  otherTrunks: Trunk[];
}

const TRUNK_NAMES = ['main', 'master', 'trunk', 'develop'];
const DEEPEN = 'This clone is shallow: run `git fetch --unshallow` (in GitHub Actions, set `fetch-depth: 0`).';

export const short = (id: string): string => id.slice(0, 8);

/** A remote's trunk comes before the local one, whose own commits may not have been pushed or reviewed. */
export async function readPosition(repository: Repository): Promise<Position> {
  const patterns = ['refs/heads/', ...['HEAD', ...TRUNK_NAMES].map((name) => `refs/remotes/*/${name}`)];
  const format = '--format=%(HEAD)%00%(refname)%00%(objectname)%00%(symref)';
  const refs = (await git(repository, ['for-each-ref', format, ...patterns])).split('\n').map((line) => {
    const [mark, ref = '', id = '', destination] = line.split('\0');
    return { isCurrent: mark === '*', ref, id, name: (destination || ref).replace(/^refs\/\w+\//, '') };
  });
  const remotes = refs.flatMap(({ ref }) => /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? []);
  const current = refs.find(({ isCurrent }) => isCurrent);
  // A clone of a working copy takes whatever branch was checked out there for the remote's HEAD.
  const isOwnBranch = (remote: string) =>
    current &&
    !TRUNK_NAMES.includes(current.name) &&
    refs.some(({ ref, name }) => ref === `refs/remotes/${remote}/HEAD` && name === `${remote}/${current.name}`);
  const candidates = [
    ...[...new Set(['origin', 'upstream', ...remotes])].flatMap((remote) =>
      (isOwnBranch(remote) ? [...TRUNK_NAMES, 'HEAD'] : ['HEAD', ...TRUNK_NAMES]).map(
        (name) => `refs/remotes/${remote}/${name}`,
      ),
    ),
    ...TRUNK_NAMES.map((name) => `refs/heads/${name}`),
  ];
  const [trunk = null, ...otherTrunks] = candidates.flatMap((wanted) => refs.find(({ ref }) => ref === wanted) ?? []);
  if (current) return { head: current.id, branch: current.name, trunk, otherTrunks };
  const [head, branch] = await Promise.all([
    gitLine(repository, ['rev-parse', '--verify', '--quiet', 'HEAD']),
    gitLine(repository, ['symbolic-ref', '--quiet', '--short', 'HEAD']),
  ]);
  return { head, branch, trunk, otherTrunks };
}

/** `flag` names the option in the error. */
export async function resolveCommit(repository: Repository, name: string, flag: string): Promise<Revision> {
  // By stdin, no name can be taken for an option.
  const input = `${name}^{commit}\n`;
  const answer = await git(repository, ['cat-file', '--batch-check'], { input, accept: [128] });
  const id = /^([0-9a-f]+) commit \d+\n$/.exec(answer)?.[1];
  if (id) return { name, id };
  const advice = (await isShallow(repository)) ? DEEPEN : 'Check the name, or fetch it first.';
  throw new InputError(`${flag}: ${JSON.stringify(name)} is not a commit in this repository. ${advice}`);
}

export async function findMergeBase(repository: Repository, a: string, b: string, merging: string[] = []) {
  return a === b ? a : gitLine(repository, ['merge-base', a, b, ...merging]);
}

/** `merging` are the commits that are being merged into `b`. */
export async function mergeBase(repository: Repository, a: Revision, b: Revision, merging: string[] = []) {
  const id = await findMergeBase(repository, a.id, b.id, merging);
  if (id) return id;
  const advice = (await isShallow(repository)) ? DEEPEN : 'Name another --base, or use --uncommitted.';
  throw new InputError(`${a.name} and ${b.name} have no commit in common. ${advice}`);
}

/** From the commit object itself: at the edge of a shallow clone, git's other commands show no parent. */
export async function readParents(repository: Repository, commit: Revision): Promise<string[]> {
  const [header = ''] = (await git(repository, ['cat-file', 'commit', commit.id])).split('\n\n');
  const parents = header.match(/(?<=^parent )\w+$/gm) ?? [];
  if (parents[0] && !(await gitLine(repository, ['rev-parse', '--verify', '--quiet', `${parents[0]}^{commit}`]))) {
    throw new InputError(`The parent of ${commit.name} is missing. ${DEEPEN}`);
  }
  return parents;
}

/** Its id depends on the repository's hash function. */
export async function emptyTree(repository: Repository): Promise<string> {
  return (await git(repository, ['hash-object', '-t', 'tree', '--stdin'])).trim();
}

export async function isShallow(repository: Repository): Promise<boolean> {
  return (await gitLine(repository, ['rev-parse', '--is-shallow-repository'])) === 'true';
}
