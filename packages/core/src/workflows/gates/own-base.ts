// A commit without the agent's own work. What came from elsewhere is in it, so no review of the difference covers that.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { git, gitFields, gitStream, type Repository, unlessGitFails } from '../../git/git.ts';
import { emptyTree, findMergeBase } from '../../git/revisions.ts';
import { partsOf, versionOf, versionsIn, withObjectFolders, writeTree } from '../../git/versions.ts';
import type { FileVersions } from '../../model/change.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { makeFolder } from '../../system/files.ts';
import { withScratch } from '../../system/scratch.ts';
import { listCommits } from './own-commits.ts';

const RAW = ['diff-tree', '-r', '-z', '--raw', '--no-abbrev', '--no-renames'];

type FileChange = Pick<FileVersions, 'path' | 'from' | 'to'>;

export interface OwnBase {
  /** A commit where there is one for it. Otherwise a tree, which `copies` holds. */
  base: string;
  isCommit: boolean;
  /** Those of the own commits that the tip holds, oldest first. */
  held: string[];
}

/** `merging` are the other sides of a merge that is not committed yet. */
export async function findOwnBase(
  repository: Repository,
  tip: string | null,
  own: string[],
  copies: string,
  merging: string[] = [],
): Promise<OwnBase> {
  if (!tip) return { base: await emptyTree(repository), isCommit: false, held: [] };
  const [absent, listed] = await Promise.all([
    listCommits(repository, own.length > 0 ? [...own, `^${tip}`] : []).then((ids) => new Set(ids)),
    listCommits(repository, own, '--no-walk', '--parents'),
  ]);
  const held = own.filter((id) => !absent.has(id));
  const parentsOf = new Map(listed.map((line) => line.split(' ')).map(([id, ...parents]) => [id, parents]));
  const buried = new Set(held);
  let below: string | undefined = tip;
  while (below && (parentsOf.get(below)?.length ?? 2) < 2 && buried.delete(below)) below = parentsOf.get(below)?.[0];
  if (!below) return { base: await emptyTree(repository), isCommit: false, held };
  if (buried.size + merging.length === 0) return { base: below, isCommit: true, held };

  const brought: FileChange[] = [];
  for (const other of merging) {
    const fork = (await findMergeBase(repository, tip, other)) ?? (await emptyTree(repository));
    brought.push(...readChanges(await gitFields(repository, [...RAW, fork, other, '--'])));
  }
  // Of a merge, `-c` lists the files that are as neither side had them.
  const input = [...buried].map((id) => `${id}\n`).join('');
  const made = readChanges(
    await gitFields(repository, [...RAW, '--stdin', '--root', '--no-commit-id', '-c'], { input }),
  );
  makeFolder(copies);
  const base = await rewrite(withObjectFolders(repository, copies), below, brought, made.reverse());
  return { base, isCommit: false, held };
}

/** Where a change conflicts, too much is left to review rather than too little. */
function rewrite(repository: Repository, start: string, applied: FileChange[], undone: FileChange[]): Promise<string> {
  return withScratch(repository.context.env, async ({ path: scratch }) => {
    const versions = await versionsIn(repository, start, [...new Set([...applied, ...undone].map(({ path }) => path))]);
    for (const change of applied) {
      const now = versions.get(change.path) ?? '';
      versions.set(change.path, (await applyChange(repository, scratch, now, change)) ?? now);
    }
    for (const { path, from, to } of undone) {
      const now = versions.get(path) ?? '';
      // A file that someone else has removed since holds nothing to review.
      if (now || !to)
        versions.set(path, (await applyChange(repository, scratch, now, { path, from: to, to: from })) ?? from);
    }
    const files = [...versions].map(([path, version]) => ({ path, version }));
    return writeTree(repository, join(scratch, 'index'), files, start);
  });
}

/** Null where the change conflicts with that version. */
async function applyChange(repository: Repository, scratch: string, version: string, { path, from, to }: FileChange) {
  if (version === from || version === to) return to;
  const sides = [version, from, to].map(partsOf);
  if (isSecretFile(path) || !sides.every(({ id, mode }) => id && mode.startsWith('100'))) return null;
  const merge = async () => {
    for (const [at, { id }] of sides.entries())
      writeFileSync(join(scratch, `${at}`), await buffer(gitStream(repository, ['cat-file', 'blob', id])));
    const files = sides.map((_, at) => join(scratch, `${at}`));
    const input = await buffer(gitStream(repository, ['merge-file', '-p', ...files]));
    const id = await git(repository, ['hash-object', '-w', '--no-filters', '--stdin'], { input });
    return versionOf(id.trim(), partsOf(to).mode);
  };
  return unlessGitFails(merge());
}

/** An entry has a mode for each parent and one for the commit, then as many ids. A merge is taken from its last parent. */
function readChanges(fields: string[]): FileChange[] {
  return fields.flatMap((path, at) => {
    if (at % 2 === 0) return [];
    const words = (fields[at - 1] ?? '').replace(/^:+/, '').split(' ');
    const sides = (words.length - 1) / 2;
    const versionAt = (side: number) => versionOf(words[sides + side], words[side]);
    return { path, from: versionAt(sides - 2), to: versionAt(sides - 1) };
  });
}
