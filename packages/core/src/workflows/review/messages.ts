import type { Target } from '../../model/target.ts';
import type { SentMessage } from '../../review/background.ts';
import { groupBy } from '../../system/collections.ts';
import { type Unreviewed, unconfirmedEdits } from '../ledger/unreviewed.ts';

/** The messages of the commits that have something left to confirm. They are no part of a step, so rewording is free. */
export function messagesOn(target: Target, unreviewed: Unreviewed): SentMessage[] {
  const byCommit = groupBy(unconfirmedEdits(target, unreviewed), ({ commit }) => commit);
  const newPaths = new Map(target.change.files.map(({ path, renamedTo }) => [path, renamedTo]));
  return (target.messages ?? []).flatMap((message) => {
    const files = byCommit.get(message.commit)?.map(({ path }) => newPaths.get(path) ?? path);
    return files ? { ...message, files } : [];
  });
}
