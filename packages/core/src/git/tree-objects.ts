import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../model/context.ts';
import { withScratch } from '../system/scratch.ts';
import { withoutFilters } from './filters.ts';
import { git, gitFields, gitLine, pathIn, type Repository } from './git.ts';
import { pathInside, realPath } from './root.ts';

/**
 * The repository with the index that a commit would be made from. During `git commit -a` or `git commit PATH` that
 * is a temporary file, which git names to its hooks; an index of any other repository is passed over.
 */
export async function withCommitIndex(repository: Repository): Promise<Repository> {
  const folder = realPath((await gitLine(repository, ['rev-parse', '--absolute-git-dir'])) ?? '');
  const named = realPath(resolve(repository.root, repository.context.env.GIT_INDEX_FILE ?? ''));
  const isOurs = /^[^/]+\.lock$/.test(pathInside(folder, named) ?? '') && existsSync(named);
  return { ...repository, env: { GIT_INDEX_FILE: isOurs ? named : join(folder, 'index') } };
}

/** A tree object of what is staged, or null where git may not write one. Takes the result of `withCommitIndex`. */
export async function stagedTreeObject(repository: Repository): Promise<string | null> {
  const [conflict] = await gitFields(repository, ['ls-files', '-z', '--unmerged']);
  if (conflict) {
    const path = JSON.stringify(pathIn(conflict));
    throw new InputError(`${path} has an unresolved conflict. Resolve and stage it, or use --uncommitted.`);
  }
  // Without the flag, a partial clone would fetch every file of the index.
  const args = ['write-tree', '--missing-ok'];
  return withIndexCopy(repository, async (copy) => (await git(copy, args, { accept: [128] })).trim() || null);
}

export async function withIndexCopy<T>(repository: Repository, use: (copy: Repository, scratch: string) => Promise<T>) {
  const unfiltered = await withoutFilters(repository);
  return withScratch(repository.context.env, ({ path }) => {
    const [index = '', copy] = [repository.env?.GIT_INDEX_FILE, join(path, 'index')];
    // By the index's own time, git knows which entries to distrust.
    if (existsSync(index)) cpSync(index, copy, { preserveTimestamps: true });
    return use({ ...unfiltered, env: { GIT_INDEX_FILE: copy } }, path);
  });
}
