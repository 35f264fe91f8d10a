// Which commits were made in a working folder. Only the reflog can tell one that was made and pushed from one that was pulled.
import { statSync } from 'node:fs';
import * as z from 'zod/mini';
import { git, type Repository } from '../../git/git.ts';
import type { Position } from '../../git/revisions.ts';

const LONGEST_REFLOG = 2000;
/** One entry can recur within its second; this many in a row do not. */
const BOOKMARK_ENTRIES = 3;

const REBASES = /^(pull|rebase)\b/;
const EDITS = /\((continue|squash|fixup|reword)\): /;
const REPLAYS = /\((pick|edit)\): /;
const BRINGS = /^(checkout:|clone:|reset:|(initial )?pull\b|merge\b|rebase\b)/;

export const bookmarkSchema = z.object({
  head: z.nullable(z.string()),
  branch: z.nullable(z.string()),
  /** The newest entries of the reflog. */
  bookmark: z.array(z.string()),
  /** In seconds. */
  at: z.number(),
});
export type Bookmark = z.infer<typeof bookmarkSchema>;

/** HEAD's reflog, newest first, each entry as its commit, parents, time and subject. */
export async function readReflog(repository: Repository, { head }: Position): Promise<string[]> {
  const flags = [`-n${LONGEST_REFLOG}`, '--date=unix', '--format=%H%x09%P%x09%gd%x09%gs'];
  return head ? linesOf(await git(repository, ['log', '-g', ...flags, 'HEAD', '--'])) : [];
}

export function bookmarkAt(
  { head, branch }: Pick<Position, 'head' | 'branch'>,
  reflog: string[],
  at: number,
): Bookmark {
  return { head, branch, bookmark: reflog.slice(0, BOOKMARK_ENTRIES), at };
}

/** How many entries the reflog has gained since the bookmark. -1 when it does not hold it. */
export function entriesSince({ bookmark, head }: Bookmark, reflog: string[]): number {
  if (bookmark.length === 0) return head ? -1 : reflog.length;
  return reflog.findIndex((_, at) => bookmark.every((entry, offset) => reflog[at + offset] === entry));
}

/** Oldest first. `revisions` are as `git log` takes them. */
export async function listCommits(repository: Repository, revisions: string[], ...flags: string[]): Promise<string[]> {
  if (revisions.length === 0) return [];
  const args = ['rev-list', '--topo-order', '--reverse', ...flags, '--stdin', '--'];
  return linesOf(await git(repository, args, { input: `${revisions.join('\n')}\n` }));
}

/** `last.commits` and those that were made since, oldest first, less any that git has dropped. */
export async function ownCommits(
  repository: Repository,
  last: Bookmark & { commits: string[] },
  now: Position,
  reflog: string[],
): Promise<string[]> {
  const between = (from: string | null | undefined, to: string, ...flags: string[]) =>
    listCommits(repository, from ? [to, `^${from}`] : [to], ...flags);
  // What is new and on no remote was made nearby, as in another worktree.
  const merged = (from: string, to: string) => between(from, to, `--max-age=${last.at}`, '--not', '--remotes', '--not');
  const made = [...last.commits];
  const replayed = new Set<string>();
  let from = last.head;
  for (const entry of reflog.slice(0, Math.max(entriesSince(last, reflog), 0)).reverse()) {
    const { id, parents, subject } = readEntry(entry);
    if (subject.startsWith('commit')) {
      for (const other of parents.slice(1)) made.push(...(await merged(parents[0] ?? '', other)));
      made.push(id);
    } else if (subject.startsWith('merge ') && from) {
      made.push(...(await merged(from, id)).filter((commit) => commit !== id || parents.length < 2));
    } else if (REBASES.test(subject) && (EDITS.test(subject) || REPLAYS.test(subject))) {
      made.push(id);
      if (REPLAYS.test(subject)) replayed.add(id);
    } else if (!BRINGS.test(subject)) made.push(...(await between(from, id)));
    from = id;
  }
  // The reflog is off or has expired. On the same branch, too much is reviewed rather than too little.
  if (now.head && now.head !== from && now.branch === last.branch) made.push(...(await between(from, now.head)));

  // A rebase keeps a commit's author, date and subject, and it stays whose it was.
  const args = ['log', '--no-walk=unsorted', '--ignore-missing', '--stdin', '--format=%H %at %ae %s', '--'];
  const listing = made.length > 0 ? await git(repository, args, { input: `${made.join('\n')}\n` }) : '';
  const commits = linesOf(listing).map((line) => line.split(/ (.*)/s) as [string, string]);
  const stamps = new Set(commits.flatMap(([id, stamp]) => (replayed.has(id) ? [] : stamp)));
  return commits.flatMap(([id, stamp]) => (stamps.has(stamp) ? id : []));
}

/**
 * The gate first sees a folder when a turn has ended there, perhaps in a commit. This is where the session began, or,
 * if that is earlier and it `followsBranch`, where the branch was checked out. Undefined when that is now.
 */
export function findFirstBookmark(
  { branch }: Position,
  reflog: string[],
  transcript: string | undefined,
  followsBranch: boolean,
): Bookmark | undefined {
  const began = Math.floor(madeAt(transcript) / 1000) || Number.POSITIVE_INFINITY;
  const entries = reflog.map(readEntry);
  const inSession = entries.findLastIndex(({ at }) => at >= began) + 1;
  // A new worktree's first entry has no subject.
  const arrival = followsBranch ? entries.findIndex(({ subject }) => /^(checkout:|clone:|$)/.test(subject)) : 0;
  const count = Math.max(inSession, arrival);
  if (count === 0) return undefined;
  if (count === entries.length && entries.at(-1)?.subject.startsWith('commit (initial)'))
    return bookmarkAt({ head: null, branch }, [], began);
  const oldest = Math.min(count, entries.length - 1);
  const { id = null, at = 0 } = entries[oldest] ?? {};
  return bookmarkAt({ head: id, branch }, reflog.slice(oldest), at);
}

function readEntry(entry: string) {
  const [id = '', parents = '', selector = '', subject = ''] = entry.split('\t');
  return { id, parents: parents.split(' '), at: Number(/\{(\d+)\}/.exec(selector)?.[1]), subject };
}

/** Zero where that is not known. */
function madeAt(path: string | undefined): number {
  try {
    return path ? statSync(path).birthtimeMs : 0;
  } catch {
    return 0;
  }
}

const linesOf = (output: string) => output.split('\n').slice(0, -1);
