// The rules for what is no change in git: a file, piped text or a question. They are those of the branch's base.
import { dirname, resolve } from 'node:path';
import { type Repository, unlessGitFails } from '../../git/git.ts';
import { findMergeBase, readPosition } from '../../git/revisions.ts';
import { realPath, repositoryRoot } from '../../git/root.ts';
import type { Context } from '../../model/context.ts';
import type { Project } from '../../model/project.ts';
import { type Base, findBase } from './base.ts';
import { projectWithoutGit, readProject, type Sides, trunksOf } from './project.ts';

/** The commit before the branch, since a file or a piped diff may well be HEAD's own change. Null before the first. */
export async function branchSides(repository: Repository): Promise<(Sides & Pick<Base, 'passedOver'>) | null> {
  const position = await readPosition(repository);
  const { head } = position;
  if (!head) return null;
  const { trunk, passedOver } = await findBase(repository, position);
  const base = (trunk && (await findMergeBase(repository, trunk.id, head))) ?? head;
  return { base, to: 'working', trunks: trunksOf(position, trunk), passedOver };
}

/** `sides` is null where the repository has no commit, or git cannot read it. */
export async function projectAt(repository: Repository, sides: Sides | null): Promise<Project | undefined> {
  return sides ? readProject(repository, sides) : projectWithoutGit(repository);
}

async function projectIn(root: string | null, context: Context): Promise<Project | undefined> {
  if (!root) return undefined;
  const sides = await unlessGitFails(branchSides({ root, context }));
  const project = await projectAt({ root, context }, sides);
  if (sides?.passedOver) project?.notes.push(sides.passedOver);
  return project;
}

/** What the repository around the current folder says, with the `without` of any other that holds one of the files. */
export async function projectAround(context: Context, ...files: (string | undefined)[]) {
  return withOwnersOf(files, await projectIn(repositoryRoot(context.cwd), context), context);
}

/** A file that is named from outside its repository is no less that repository's. */
export async function withOwnersOf(files: (string | undefined)[], project: Project | undefined, context: Context) {
  const roots = files.flatMap((file) => (file && repositoryRoot(dirname(realPath(resolve(context.cwd, file))))) || []);
  let joined = project;
  for (const root of new Set(roots)) {
    const other = root === repositoryRoot(context.cwd) ? undefined : await projectIn(root, context);
    if (!other) continue;
    const { keys = {}, source = '', without = [], notes = [], fault } = joined ?? {};
    const theirs = other.without.map(({ name, source }) => ({ name, source: `${root}: ${source}` }));
    joined = {
      keys,
      source,
      notes,
      without: [...without, ...theirs],
      fault: fault ?? (other.fault && `${root}: ${other.fault}`),
    };
  }
  return joined;
}
