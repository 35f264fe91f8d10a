// What the stop gate knows of a working folder, and the ledger cannot: where it last stopped, and whose the commits are.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Repository, unlessGitFails } from '../../git/git.ts';
import type { Position } from '../../git/revisions.ts';
import { recall, remove, save } from '../../system/files.ts';
import type { WorktreeStamp } from './idle.ts';
import {
  bookmarkAt,
  bookmarkSchema,
  entriesSince,
  findFirstBookmark,
  listCommits,
  ownCommits,
  readReflog,
} from './own-commits.ts';

const FILE = 'state.json';
const strings = z.array(z.string());

const recordSchema = z.extend(bookmarkSchema, {
  /** The agent's own commits that the gate has not yet seen through a review, oldest first. */
  commits: strings,
  /** Until the first review. */
  isFirst: z.optional(z.boolean()),
  /** By branch, the open blockers that the agent or the user has been given. */
  raised: z.record(z.string(), strings),
});
export type StopRecord = z.infer<typeof recordSchema>;

/** Format 1 kept a tree of what was reviewed, and listed what had been left out of it. */
const oldSchema = z.extend(z.omit(recordSchema, { commits: true }), {
  held: strings,
  debts: z.array(z.object({ commit: z.string() })),
});

export const saveRecord = ({ folder }: WorktreeStamp, record: StopRecord) => save(join(folder, FILE), record);

/**
 * The record as of now, with the commits that are new in it. `onBranch` are the commits that the trunk lacks, and
 * undefined where there is no trunk. `isLost`: git no longer has what the last record rests on.
 */
export async function updateRecord(
  worktree: WorktreeStamp,
  position: Position,
  onBranch: string[] | undefined,
  transcript: string | undefined,
) {
  const { repository } = worktree;
  const reflog = await readReflog(repository, position);
  const now = bookmarkAt(position, reflog, Math.floor(Date.now() / 1000));
  const since = async (last: StopRecord) => {
    const commits = await ownCommits(repository, last, position, reflog);
    return { record: { ...last, ...now, commits }, added: commits.filter((id) => !last.commits.includes(id)) };
  };
  const found = await readRecord(worktree, position);
  // A worktree or a clone may stand where another did.
  const isOthers = found && found.branch !== position.branch && reflog.length > 0 && entriesSince(found, reflog) < 0;
  const stored = isOthers ? undefined : found;
  const resumed = stored && (await unlessGitFails(since(stored)));
  if (resumed) return { ...resumed, isLost: false };

  const start = onBranch?.length ? undefined : findFirstBookmark(position, reflog, transcript, !onBranch);
  const first = await since({ ...(start ?? now), commits: onBranch ?? [], isFirst: true, raised: {} });
  return { ...first, isLost: stored !== undefined };
}

async function readRecord({ folder, repository }: WorktreeStamp, position: Position): Promise<StopRecord | undefined> {
  const file = join(folder, FILE);
  const old = recall(file, oldSchema);
  if (!old) return recall(file, recordSchema);
  const { held, debts, ...record } = old;
  const tips = [...debts.map(({ commit }) => commit), ...(held.length > 0 && old.head ? [old.head] : [])];
  remove(join(folder, 'objects'));
  return { ...record, commits: await commitsUpTo(repository, tips, position) };
}

/** The tips, with what they hold beyond the trunk. */
async function commitsUpTo(repository: Repository, tips: string[], { trunk }: Position): Promise<string[]> {
  const beyond = trunk ? await listCommits(repository, [...tips, `^${trunk.id}`], '--ignore-missing') : [];
  return [...new Set([...beyond, ...tips])];
}
