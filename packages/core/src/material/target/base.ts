// Which branch the work was cut from. A base that is too far shows other people's work; one that is too near hides ours.

import { join } from 'node:path';
import { git, gitLine, type Repository } from '../../git/git.ts';
import type { Position, Revision, Trunk } from '../../git/revisions.ts';
import { gitFolder } from '../../git/root.ts';
import { PROJECT_FILE } from '../../model/project.ts';
import { readIfThere } from '../../system/files.ts';
import { plural } from '../../system/units.ts';
import { readBaseKey } from './project.ts';

export const LONG_LIVED =
  /^(dev(el(op(ment)?)?)?|main|master|trunk|next|sta(ble|ging)|(releases?|maint|support|stable)([-/].+)?|v?\d+(\.(\d+|x))*)$/;
const MOST_BRANCHES = 10;

export interface Base {
  trunk: Revision | null;
  notes: string[];
  /** Why the branch that the project names is not the one. */
  passedOver?: string;
}

const linesOf = (output: string) => output.split('\n').slice(0, -1);
const branchIn = ({ name, ref }: Trunk) => (ref.startsWith('refs/remotes/') ? name.slice(name.indexOf('/') + 1) : name);

/** The other parents of a merge that is not committed yet. Their work is in the working folder already. */
export function readMergeHeads({ root }: Repository): string[] {
  return readIfThere(join(gitFolder(root), 'MERGE_HEAD'))?.match(/^[\da-f]{40,64}$/gm) ?? [];
}

/** The branch that the project names, where that hides none of the work. Otherwise the nearest. */
export async function findBase(repository: Repository, position: Position): Promise<Base> {
  const nearest = await findNearestBase(repository, position);
  const { head, branch } = position;
  const name = head && (await readBaseKey(repository, nearest.trunk?.id ?? head));
  if (!name) return nearest;
  const passOver = (why: string) => ({
    ...nearest,
    passedOver: `${PROJECT_FILE} names ${JSON.stringify(name)} as the base, but ${why}, so that is passed over.`,
  });
  const named = await findBranch(repository, name);
  if (!named) return passOver('this clone has no such branch');
  const isShared = named.ref.startsWith('refs/remotes/') && LONG_LIVED.test(branchIn(named));
  if (isShared || named.name === nearest.trunk?.name) return { trunk: named, notes: [] };
  if (branchIn(named) === branch) return passOver('that is this very branch');
  const madeHere = await commitsMadeOn(repository, branch);
  const range = [named.id, ...(nearest.trunk ? [`^${nearest.trunk.id}`] : [])];
  const dropped = madeHere.size > 0 ? linesOf(await git(repository, ['rev-list', ...range, '--'])) : [];
  return dropped.some((id) => madeHere.has(id))
    ? passOver('that holds commits that were made on this branch')
    : { trunk: named, notes: [] };
}

/** Only a branch, and a remote's before the local one, whose own commits may not have been pushed or reviewed. */
async function findBranch(repository: Repository, name: string): Promise<Trunk | undefined> {
  const wanted = ['remotes/origin/', 'remotes/upstream/', 'remotes/', 'heads/'].map((place) => `refs/${place}${name}`);
  const elsewhere = `refs/remotes/*/${name}`;
  const listing = await git(repository, ['for-each-ref', '--format=%(objectname) %(refname)', ...wanted, elsewhere]);
  const branches = linesOf(listing).map((line) => {
    const [id = '', ref = ''] = line.split(' ');
    return { id, ref, name: ref.replace(/^refs\/\w+\//, '') };
  });
  const rank = ({ ref }: Trunk) =>
    ref.startsWith('refs/heads/') ? wanted.length : wanted.includes(ref) ? wanted.indexOf(ref) : wanted.length - 1;
  return branches
    .filter((each) => wanted.includes(each.ref) || branchIn(each) === name)
    .sort((a, b) => rank(a) - rank(b))[0];
}

/** The branch that leaves the fewest commits to review, of those that can be a base. */
async function findNearestBase(repository: Repository, position: Position): Promise<Base> {
  const { head, branch, trunk, otherTrunks } = position;
  if (!head || !trunk || trunk.id === head) return { trunk, notes: [] };
  const tips = [head, ...readMergeHeads(repository)];
  const commitsAfter = async (...bases: string[]) =>
    linesOf(await git(repository, ['rev-list', '--topo-order', ...tips, '--not', ...bases, '--']));
  // A local trunk that a remote has too may hold commits that were never pushed or reviewed.
  const remoteNames = new Set([trunk, ...otherTrunks].map(({ name }) => name.split('/')[1]));
  const isOwnBranch = (other: Trunk) =>
    other.name === branch || (branchIn(other) === branch && !LONG_LIVED.test(branch));
  const trunks = otherTrunks.filter((other) => !remoteNames.has(other.name) && !isOwnBranch(other));
  const [all, unshared] = await Promise.all([
    commitsAfter(trunk.id),
    commitsAfter(trunk.id, ...trunks.map(({ id }) => id), ...(branch ? [`--exclude=*/${branch}`] : []), '--remotes'),
  ]);
  if (unshared.length === all.length) return { trunk, notes: [] };

  const madeHere = await commitsMadeOn(repository, branch);
  const passedOver = new Set([...unshared, ...madeHere]);
  const fork = all.find((id) => !passedOver.has(id));
  const others = fork ? await branchesHolding(repository, fork) : [];
  let best = { trunk, left: all.length };
  for (const candidate of [
    ...trunks,
    ...others.filter((other) => branchIn(other) !== branch).slice(0, MOST_BRANCHES),
  ]) {
    const left = new Set(await commitsAfter(candidate.id));
    if (left.size >= best.left) continue;
    const dropped = all.filter((id) => !left.has(id));
    const isSharedTrunk = trunks.includes(candidate) && /^refs\/remotes\/(origin|upstream)\//.test(candidate.ref);
    // Our own commits also reach a deployment's `main`, a staging branch and a colleague's copy.
    if (!isSharedTrunk && dropped.some((id) => madeHere.has(id))) continue;
    const isLongLived = trunks.includes(candidate) || LONG_LIVED.test(branchIn(candidate));
    if (isLongLived || (branch && (await areByOthers(repository, dropped, [...left]))))
      best = { trunk: candidate, left: left.size };
  }
  if (best.trunk === trunk) return { trunk, notes: [] };
  const count = plural(all.length - best.left, 'commit');
  const note = `The nearest base is ${best.trunk.name}. To review the ${count} on it that ${trunk.name} lacks too, pass --base ${trunk.name}.`;
  return { trunk: best.trunk, notes: [note] };
}

/** By the branch's reflog. A rebase that ends on its new base has made nothing. */
async function commitsMadeOn(repository: Repository, branch: string | null): Promise<Set<string>> {
  const reflog = branch ? await git(repository, ['log', '-g', '--format=%H %gs', `refs/heads/${branch}`, '--']) : '';
  return new Set(reflog.match(/^(\w+)(?= (?:commit|cherry-pick|revert|am)\b| .*\(finish\): .* onto (?!\1))/gm));
}

/** The remote branches, the long-lived ones first. */
async function branchesHolding(repository: Repository, commit: string): Promise<Trunk[]> {
  const args = ['for-each-ref', '--format=%(objectname) %(refname)', '--contains', commit, 'refs/remotes/'];
  const branches = linesOf(await git(repository, args)).map((line) => {
    const [id = '', ref = ''] = line.split(' ');
    return { id, ref, name: ref.slice('refs/remotes/'.length) };
  });
  const rank = (branch: Trunk) => Number(!LONG_LIVED.test(branchIn(branch)));
  return branches.filter((branch) => branchIn(branch) !== 'HEAD').sort((a, b) => rank(a) - rank(b));
}

/** Whether neither the user nor an author of `ours` wrote any of the commits. */
async function areByOthers(repository: Repository, commits: string[], ours: string[]): Promise<boolean> {
  if (ours.length === 0) return false;
  const authorsOf = async (ids: string[]) =>
    linesOf(await git(repository, ['log', '--no-walk', '--format=%aE', '--stdin'], { input: `${ids.join('\n')}\n` }));
  const us = new Set([await gitLine(repository, ['config', 'user.email']), ...(await authorsOf(ours))]);
  return !(await authorsOf(commits)).some((author) => us.has(author));
}

/** Says so when the base that the user named lags a remote's branch of that name, and the work holds the difference. */
export async function noteLaggingBase(repository: Repository, base: Revision, tips: string[]): Promise<string[]> {
  const branch = base.name.replace(/^(refs\/)?(heads\/|remotes\/[^/]+\/|origin\/)/, '');
  if (branch === 'HEAD' || !/^[\w./-]+$/.test(branch)) return [];
  const args = ['for-each-ref', '--format=%(objectname) %(refname:lstrip=2)', `refs/remotes/*/${branch}`];
  const count = async (...bases: string[]) =>
    Number(await git(repository, ['rev-list', '--count', ...tips, '--not', ...bases, '--']));
  let most = { name: '', behind: 0 };
  for (const [id = '', name = ''] of linesOf(await git(repository, args)).map((line) => line.split(' '))) {
    const behind = id === base.id ? 0 : (await count(base.id)) - (await count(base.id, id));
    if (behind > most.behind) most = { name, behind };
  }
  if (most.behind === 0) return [];
  return [
    `${base.name} is behind ${most.name}, so this review includes ${plural(most.behind, 'commit')} that ${most.name} already has. To avoid that, compare with ${most.name}.`,
  ];
}
