import { join } from 'node:path';
import type { Repository } from '../../git/git.ts';
import { emptyTree, mergeBase, type Position, readParents, resolveCommit, short } from '../../git/revisions.ts';
import { gitFolder } from '../../git/root.ts';
import type { Comparison } from '../../model/target.ts';
import { digest } from '../../system/digest.ts';
import { readIfThere } from '../../system/files.ts';
import { type Base, findBase, LONG_LIVED, noteLaggingBase, readMergeHeads } from './base.ts';
import { trunksOf } from './project.ts';

const branchOf = ({ branch }: Position) => branch ?? 'detached HEAD';

const CARRIES_ON = /\t(commit|rebase|cherry-pick|revert|merge|pull|am|reset: moving to HEAD$)\b/;

/** Names a line of work. Without a branch, one begins at each checkout or reset, and lasts through its commits. */
export function lineOfWork({ root }: Repository, { branch, head }: Pick<Position, 'branch' | 'head'>): string {
  if (branch) return branch;
  const moves = readIfThere(join(gitFolder(root), 'logs', 'HEAD'))?.split('\n');
  return `detached HEAD ${digest(moves?.findLast((move) => move && !CARRIES_ON.test(move)) ?? head)}`;
}

export async function uncommittedWork(repository: Repository, position: Position): Promise<Comparison> {
  const { head } = position;
  return {
    base: head ?? (await emptyTree(repository)),
    to: 'working',
    head,
    trunks: trunksOf(position),
    branch: lineOfWork(repository, position),
    label: `the uncommitted work on ${branchOf(position)} (${head ? `since ${short(head)}` : 'no commits yet'})`,
    thread: `uncommitted on ${lineOfWork(repository, position)}`,
    advice: 'To review commits, pass --base REF or --commit REV.',
  };
}

export async function stagedWork(repository: Repository, position: Position): Promise<Comparison> {
  const { base, label, head, branch, trunks } = await uncommittedWork(repository, position);
  return {
    base,
    head,
    branch,
    trunks,
    to: 'index',
    label: label.replace('uncommitted', 'staged'),
    thread: `staged on ${lineOfWork(repository, position)}`,
    advice: 'Stage it with `git add`, or use --uncommitted.',
  };
}

/** Everything not yet on the trunk, or on `baseName`: from the merge base to the working folder. */
export async function branchWork(repository: Repository, position: Position, baseName?: string): Promise<Comparison> {
  const { head } = position;
  const named = baseName === undefined ? undefined : await resolveCommit(repository, baseName, '--base');
  const { trunk, notes, passedOver }: Base = named ? { trunk: named, notes: [] } : await findBase(repository, position);
  const why = passedOver ? [passedOver] : [];
  const thread = `branch ${lineOfWork(repository, position)}`;
  const uncommitted = { ...(await uncommittedWork(repository, position)), thread };
  if (!head) return uncommitted;
  if (!trunk) {
    return {
      ...uncommitted,
      notes: [
        ...why,
        'No trunk was found, so only the uncommitted work is reviewed. Pass --base REF to include commits.',
      ],
      advice: 'No trunk was found to compare the commits with: pass --base REF.',
    };
  }
  const merging = readMergeHeads(repository);
  const base = await mergeBase(repository, trunk, { name: 'HEAD', id: head }, merging);
  if (base === head && trunk.name === position.branch) return { ...uncommitted, notes: why };
  const against = `against ${trunk.name} (merge base ${short(base)})`;
  return {
    ...uncommitted,
    base,
    trunks: trunksOf(position, trunk),
    isWholeBranch: !named && !LONG_LIVED.test(position.branch ?? ''),
    label: `${branchOf(position)} ${against}`,
    labelIfUncommitted: `${branchOf(position)} and uncommitted work ${against}`,
    commits: base === head ? [] : [head, `^${trunk.id}`],
    notes: named ? await noteLaggingBase(repository, named, [head, ...merging]) : [...why, ...notes],
    advice: 'To review commits that are already there, pass an earlier --base REF, or --commit REV.',
  };
}

/** `REV`, or the commits of `A..B`, which are compared from their merge base. */
export async function commitWork(repository: Repository, position: Position, spec: string): Promise<Comparison> {
  const range = /^(.*?)\.{2,3}(.*)$/s.exec(spec);
  const head = await resolveCommit(repository, range ? range[2] || 'HEAD' : spec, '--commit');
  // `HEAD~1` means something else on each branch.
  const thread = `commit ${spec}${/HEAD|@|^\.|\.$/.test(spec) ? ` on ${lineOfWork(repository, position)}` : ''}`;
  const branch = head.id === position.head ? lineOfWork(repository, position) : thread;
  const side = {
    to: { treeish: head.id },
    head: head.id,
    revision: head.name,
    thread,
    branch,
    trunks: trunksOf(position),
  };
  if (range) {
    const from = await resolveCommit(repository, range[1] || 'HEAD', '--commit');
    const base = await mergeBase(repository, from, head);
    const label = `commits ${spec} (${short(base)} to ${short(head.id)})`;
    const advice = 'In A..B, the older commit comes first.';
    const notes = await noteLaggingBase(repository, from, [head.id]);
    return { ...side, base, label, advice, notes, commits: [head.id, `^${from.id}`] };
  }
  const [parent, ...merged] = await readParents(repository, head);
  const name = head.id.startsWith(spec) ? short(head.id) : `${spec} (${short(head.id)})`;
  return {
    base: parent ?? (await emptyTree(repository)),
    ...side,
    label: merged.length > 0 ? `merge commit ${name} against its first parent` : `commit ${name}`,
    commits: parent ? [head.id, `^${parent}`] : [head.id],
  };
}
