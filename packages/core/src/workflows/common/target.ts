import type { TargetOptions } from '../../config/options.ts';
import { withoutFilters } from '../../git/filters.ts';
import { readPosition } from '../../git/revisions.ts';
import { repositoryRoot } from '../../git/root.ts';
import { withCommitIndex } from '../../git/tree-objects.ts';
import { targetFromComparison } from '../../material/target/change.ts';
import { branchWork, commitWork, stagedWork, uncommittedWork } from '../../material/target/comparisons.ts';
import { targetFromDocument } from '../../material/target/document.ts';
import { trunksOf } from '../../material/target/project.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Target } from '../../model/target.ts';

const CHOICES = ['file', 'text', 'uncommitted', 'staged', 'base', 'commit', 'pr'] as const;

/** Turns what the user named into masked material. Throws an `InputError` when there is nothing to review. */
export async function resolveTarget(options: TargetOptions, context: Context): Promise<Target> {
  const chosen = CHOICES.filter((choice) => options[choice] !== undefined && options[choice] !== false);
  if (chosen.length > 1) {
    const names = chosen.map((choice) => (choice === 'file' || choice === 'text' ? `a ${choice}` : `--${choice}`));
    throw new InputError(`Name one thing to review, not ${names.join(' and ')}.`);
  }
  if (chosen[0] === 'file' || chosen[0] === 'text') return targetFromDocument(options, context);

  const root = repositoryRoot(context.cwd);
  if (!root && options.pr !== undefined)
    throw new InputError(`${context.cwd} is not in a git repository. --pr needs a clone to work in.`);
  if (!root) throw new InputError(`${context.cwd} is not in a git repository.`, 'no-repository');
  const [position, repository] = await Promise.all([
    readPosition({ root, context }),
    (options.staged ? withCommitIndex : withoutFilters)({ root, context }),
  ]);
  if (options.pr !== undefined) {
    const { comparePull } = await import('../../forges/index.ts');
    const pull = await comparePull(repository, options.pr);
    return targetFromComparison(pull.repository, { ...pull.comparison, trunks: trunksOf(position) }, options);
  }
  const findComparison = async () => {
    if (options.commit !== undefined) return commitWork(repository, position, options.commit);
    if (options.staged) return stagedWork(repository, position);
    if (options.uncommitted) return uncommittedWork(repository, position);
    return branchWork(repository, position, options.base);
  };
  return targetFromComparison(repository, await findComparison(), options);
}

/** How the command line names a target. Undefined for one that it cannot name again. */
export function argumentsOf(options: TargetOptions): string[] | undefined {
  if (options.text !== undefined) return undefined;
  const flags = (['uncommitted', 'staged', 'base', 'commit', 'pr', 'path', 'against'] as const).flatMap((name) =>
    [options[name] ?? []]
      .flat()
      .flatMap((value) => (typeof value === 'boolean' ? (value ? `--${name}` : []) : [`--${name}`, `${value}`])),
  );
  return [...(options.file === undefined ? [] : [options.file.replace(/^-/, './-')]), ...flags];
}
