// The stop gate first sees a folder when a turn has ended there, perhaps in a commit.
import { statSync } from 'node:fs';
import { gitFields, type Repository } from '../../git/git.ts';
import { emptyTree, findMergeBase, type Position } from '../../git/revisions.ts';
import { findBase } from '../../material/target/base.ts';
import { bookmarkOf, type HeadPosition } from './moves.ts';

type Start = Partial<HeadPosition> & { tree: string; held?: string[]; base?: string };

/** Where the first review begins, if that is before HEAD: at the trunk, or else where the session began. */
export async function findStart(
  repository: Repository,
  position: Position,
  reflog: string[],
  transcript: string | undefined,
): Promise<Start | undefined> {
  const { head, branch } = position;
  if (!head) return undefined;
  const { trunk } = await findBase(repository, position);
  const base = trunk && (await findMergeBase(repository, trunk.id, head));
  if (base && base !== head) {
    const args = ['diff-tree', '-r', '-z', '--no-renames', '--name-only', base, head, '--'];
    return { tree: base, held: await gitFields(repository, args), base };
  }

  // Commits on the trunk itself, or where there is none, are told from older ones by the reflog.
  const began = Math.floor(madeAt(transcript) / 1000) || Number.POSITIVE_INFINITY;
  const entries = reflog.map((entry) => {
    const [id = '', , selector = '', subject = ''] = entry.split('\t');
    return { id, at: Number(/\{(\d+)\}/.exec(selector)?.[1]), subject };
  });
  const inSession = entries.findLastIndex(({ at }) => at >= began) + 1;
  // A new worktree's first entry has no subject.
  const arrival = base ? 0 : entries.findIndex(({ subject }) => /^(checkout:|clone:|$)/.test(subject));
  const count = Math.max(inSession, arrival);
  if (count === 0) return undefined;
  if (count === entries.length && entries.at(-1)?.subject.startsWith('commit (initial)')) {
    return { head: null, branch, bookmark: [], at: began, tree: await emptyTree(repository) };
  }
  const oldest = Math.min(count, entries.length - 1);
  const { id = head, at = 0 } = entries[oldest] ?? {};
  return { head: id, branch, bookmark: bookmarkOf(reflog.slice(oldest)), at, tree: id };
}

/** Zero where that is not known. */
function madeAt(path: string | undefined): number {
  try {
    return path ? statSync(path).birthtimeMs : 0;
  } catch {
    return 0;
  }
}
