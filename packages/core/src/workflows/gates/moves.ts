import { git, gitLine, type Repository } from '../../git/git.ts';
import { findMergeBase, type Position } from '../../git/revisions.ts';

const LONGEST_REFLOG = 2000;
/** One entry can recur within its second; this many in a row do not. */
const BOOKMARK_ENTRIES = 3;

/** How HEAD got from one commit to another. */
export interface Move {
  /** `made`: committed here. `brought`: pulled, merged or rebased, with our work on top. The others leave it behind. */
  kind: 'made' | 'brought' | 'switched' | 'reset';
  from: string | null;
  to: string;
  /** The commits in it that were made here: a rebase's resolved conflicts, or new work from another worktree. */
  own: string[];
}

export interface HeadPosition extends Pick<Position, 'head' | 'branch'> {
  /** The newest entries of the reflog. */
  bookmark: string[];
  /** In seconds. */
  at: number;
}

/** HEAD's reflog, newest first, each entry as its commit, parents, time and subject. */
export async function readReflog(repository: Repository, { head }: Position): Promise<string[]> {
  const flags = [`-n${LONGEST_REFLOG}`, '--date=unix', '--format=%H%x09%P%x09%gd%x09%gs'];
  return head ? (await git(repository, ['log', '-g', ...flags, 'HEAD', '--'])).split('\n').slice(0, -1) : [];
}

export const bookmarkOf = (reflog: string[]): string[] => reflog.slice(0, BOOKMARK_ENTRIES);

/** How many entries the reflog has gained since the bookmark. -1 when it does not hold it. */
export function entriesSince({ bookmark, head }: HeadPosition, reflog: string[]): number {
  if (bookmark.length === 0) return head ? -1 : reflog.length;
  return reflog.findIndex((_, at) => bookmark.every((entry, offset) => reflog[at + offset] === entry));
}

/** Oldest first. Only the reflog can tell a commit that was made and pushed from one that was pulled. */
export async function movesSince(repository: Repository, last: HeadPosition, now: Position, reflog: string[]) {
  const count = entriesSince(last, reflog);
  const moves: Move[] = [];
  let from = last.head;
  for (const entry of reflog.slice(0, Math.max(count, 0)).reverse()) {
    const [to = '', parents = '', , subject = ''] = entry.split('\t');
    const kind = kindOf(subject);
    if (kind === 'made') moves.push(...(await incoming(repository, parents.split(' '), last.at)));
    const own = /^[^:]*\(continue\):/.test(subject) ? [to] : [];
    if (subject.startsWith('merge ') && from) own.push(...(await unpublished(repository, from, to, last.at)));
    const previous = moves.at(-1);
    // A rebase takes our commits off and puts them on again: only its two ends count.
    if (kind === 'brought' && previous?.kind === kind) Object.assign(previous, { to, own: [...previous.own, ...own] });
    else moves.push({ kind, from, to, own });
    from = to;
  }
  if (now.head && now.head !== from) {
    // The reflog is off or has expired. On the same branch, too much is reviewed rather than too little.
    moves.push({ kind: now.branch === last.branch ? 'made' : 'switched', from, to: now.head, own: [] });
  }
  const merging = await gitLine(repository, ['rev-parse', '--verify', '--quiet', 'MERGE_HEAD']);
  return [...moves, ...(await incoming(repository, [now.head, merging], last.at))];
}

function kindOf(subject: string): Move['kind'] {
  if (/^(checkout|clone):/.test(subject)) return 'switched';
  if (subject.startsWith('reset:')) return 'reset';
  return /^(pull|merge|rebase|initial pull)\b/.test(subject) ? 'brought' : 'made';
}

/** What the other side brings to a merge that is finished by hand. */
async function incoming(repository: Repository, [ours, theirs]: (string | null)[], since: number): Promise<Move[]> {
  if (!ours || !theirs) return [];
  const own = await unpublished(repository, ours, theirs, since);
  return [{ kind: 'brought', from: await findMergeBase(repository, ours, theirs), to: theirs, own }];
}

async function unpublished(repository: Repository, from: string, to: string, since: number): Promise<string[]> {
  const args = ['rev-list', '--no-merges', `--max-age=${since}`, to, '--not', from, '--remotes', '--'];
  return (await git(repository, args)).split('\n').slice(0, -1);
}
