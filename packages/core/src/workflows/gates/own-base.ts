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

/** For a merge, `from` is the version of its last parent, and `ours` that of its first. */
type FileChange = Pick<FileVersions, 'path' | 'from' | 'to'> & { merge?: { commit: string; ours: string } };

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
  const made = readChanges(await gitFields(repository, [...RAW, '--stdin', '--root', '-c'], { input }));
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
    // Once a file is as the other side of a merge had it, our earlier commits are out of it.
    const theirs = new Set<string>();
    for (const change of undone) {
      const { path, to } = change;
      const merged = await mergedByGit(repository, scratch, change);
      const [now, from] = [versions.get(path) ?? '', merged ?? change.from];
      // A file that someone else has removed since holds nothing to review.
      if (!now && to) continue;
      const without = await applyChange(repository, scratch, now, { path, from: to, to: from });
      versions.set(path, without ?? (theirs.has(path) ? now : from));
      if (change.merge && merged === null) theirs.add(path);
    }
    const files = [...versions].map(([path, version]) => ({ path, version }));
    return writeTree(repository, join(scratch, 'index'), files, start);
  });
}

/** What git would have made of a file in a merge, which is nobody's work. Null where it conflicts. */
async function mergedByGit(repository: Repository, scratch: string, { path, from, merge }: FileChange) {
  const fork = merge && (await findMergeBase(repository, `${merge.commit}^1`, `${merge.commit}^2`));
  if (!merge || !fork) return null;
  const common = (await versionsIn(repository, fork, [path])).get(path) ?? '';
  return applyChange(repository, scratch, merge.ours, { path, from: common, to: from });
}

/** Null where the change conflicts with that version. */
async function applyChange(repository: Repository, scratch: string, version: string, { path, from, to }: FileChange) {
  if (version === from || version === to) return to;
  if (from === to) return version;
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

/** An entry has a mode for each parent and one for the commit, then as many ids. Its commit's id comes before it. */
function readChanges(fields: string[]): FileChange[] {
  const changes: FileChange[] = [];
  let commit = '';
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? '';
    if (!field.startsWith(':')) {
      commit = field;
      continue;
    }
    const words = field.replace(/^:+/, '').split(' ');
    const sides = (words.length - 1) / 2;
    const versionAt = (side: number) => versionOf(words[sides + side], words[side]);
    const merge = sides === 3 ? { commit, ours: versionAt(0) } : undefined;
    changes.push({ path: fields[++at] ?? '', from: versionAt(sides - 2), to: versionAt(sides - 1), merge });
  }
  return changes;
}
