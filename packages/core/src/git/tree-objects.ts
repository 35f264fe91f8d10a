import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../model/context.ts';
import { withScratch } from '../system/scratch.ts';
import { withoutFilters } from './filters.ts';
import { gitFields, gitLine, type Repository } from './git.ts';
import { pathInside, realPath } from './root.ts';
import { versionOf } from './versions.ts';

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

/** The versions in which the index differs from `base`. Unlike a tree object, this takes no writing. */
export async function stagedChanges(repository: Repository, base: string) {
  const flags = ['--cached', '--ita-invisible-in-index', '--raw', '-z', '--no-renames', '--ignore-submodules=none'];
  const fields = await gitFields(repository, ['diff-index', ...flags, base, '--']);
  const changes: { path: string; version: string }[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [[, mode, , id, status], path = ''] = [`${fields[at]}`.split(' '), fields[at + 1]];
    if (status === 'U')
      throw new InputError(
        `${JSON.stringify(path)} has an unresolved conflict. Resolve and stage it, or use --uncommitted.`,
      );
    changes.push({ path, version: versionOf(id, mode) });
  }
  return changes;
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
