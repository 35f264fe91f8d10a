// Where a branch comes from, by the reflogs.
import { join } from 'node:path';
import type { Change } from '../model/change.ts';
import { digest } from '../system/digest.ts';
import { readIfThere } from '../system/files.ts';
import { gitFolder, sharedGitFolder } from './root.ts';

const RENAME = /(?<=\tBranch: renamed refs\/heads\/)\S+/g;
const CHECKOUT_IN_PLACE = /^(\w+) \1 .*\tcheckout: moving from \S+ to (\S+)$/;
const REWRITE = /^(\w+) \w+ .*\t(?!commit: |branch: Created |Branch: renamed )/gm;
const MOST_TIPS = 50;

interface BranchHistory extends Required<Pick<Change, 'formerNames' | 'bookmark' | 'carriedFrom'>> {
  /** Where it stood before each amend, reset or rebase. */
  formerTips: string[];
}

export function readBranchHistory(root: string, branch: string): BranchHistory {
  const own = readIfThere(join(sharedGitFolder(root), 'logs', 'refs', 'heads', branch)) ?? '';
  const formerNames = [...(own.match(RENAME) ?? [])];
  const folder = gitFolder(root);
  const entries = (readIfThere(join(folder, 'logs', 'HEAD')) ?? '').split('\n').slice(0, -1);
  const bookmarkAt = (count: number) => digest(folder, count, entries[count - 1]);
  const names = [branch, ...formerNames];
  const carriedFrom = entries.flatMap((entry, at) =>
    names.includes(CHECKOUT_IN_PLACE.exec(entry)?.[2] ?? '') ? bookmarkAt(at) : [],
  );
  const formerTips = [...own.matchAll(REWRITE)].flatMap(([, id = '']) => (/^0+$/.test(id) ? [] : id)).slice(-MOST_TIPS);
  return { formerNames, bookmark: bookmarkAt(entries.length), carriedFrom, formerTips };
}
