import type { TargetOptions } from '../../config/options.ts';
import type { Repository } from '../../git/git.ts';
import { holdsHome } from '../../git/root.ts';
import { stagedChanges } from '../../git/tree-objects.ts';
import { objectFoldersOf } from '../../git/versions.ts';
import type { Comparison, ReviewedTree, Target } from '../../model/target.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { compare } from './compare.ts';
import { readConventions } from './conventions.ts';
import { maskFiles } from './mask-files.ts';
import { addBackground, noteMovedSecrets, sortOut } from './material.ts';
import { readProject } from './project.ts';
import { readIgnored, readScope } from './rules.ts';
import { showSecretFiles } from './secret-files.ts';
import { readCommits } from './signatures.ts';
import { withOwnersOf } from './surrounding-rules.ts';
import { NO_TREE_NOTE } from './text.ts';
import { describeChange, hasUncommitted, readFileHistory } from './versions.ts';

type ChangeOptions = Pick<TargetOptions, 'path' | 'artifact' | 'against'>;

/** For two commits: `{base, to: {treeish: head}, commits: [head, '^' + base], label, thread}`. */
export async function targetFromComparison(repository: Repository, comparison: Comparison, options: ChangeOptions) {
  const { root, context } = repository;
  const { base, to, description, pr, rulesFrom = base } = comparison;
  const inScope = readScope(options.path, root, context.cwd);
  const [isIgnored, tree] = await Promise.all([
    readIgnored(repository, rulesFrom),
    reviewedTree(repository, comparison),
  ]);
  const [{ files, nearby }, { signatures, messages }, history, project] = await Promise.all([
    compare(repository, base, to, isIgnored, inScope),
    readCommits(repository, comparison.commits ?? []),
    readFileHistory(repository, comparison),
    readProject(repository, comparison).then((own) => withOwnersOf([options.against], own, context)),
  ]);
  const closedFiles = files
    .flatMap(({ path, oldPath, skip }) => (skip === 'secret' ? [...new Set([path, oldPath])] : []))
    .filter((path) => !isSecretFile(path));
  const source = { ...repository, onDisk: to === 'working' };
  const scoped = files.filter(inScope);
  const hasSecretFile = scoped.some(({ skip }) => skip === 'secret');
  const named = hasSecretFile ? await showSecretFiles(source, scoped) : [];
  const reviewed = scoped.filter(({ skip }) => !skip);
  const [{ secrets, values, paths, moved }, { conventions, rulesOf }] = await Promise.all([
    maskFiles(scoped, { named, nearby }, { source, base }),
    readConventions(repository, rulesFrom, reviewed),
  ]);
  const material = sortOut(files, inScope, secrets, comparison.label, comparison.advice, comparison.mayBeEmpty);

  const narrowed = options.path?.length ? `, in ${options.path.join(' ')}` : '';
  const isHome = holdsHome(root, context.env);
  const change = await describeChange(repository, comparison, {
    all: files,
    reviewed: scoped.filter(({ skip }) => !skip),
    history,
    rulesOf,
  });
  const label = (hasUncommitted(change.files) && comparison.labelIfUncommitted) || comparison.label;
  const target: Target = {
    ...material,
    label: label + narrowed,
    thread: `${root}: ${comparison.thread}${narrowed}`,
    artifact: options.artifact ?? 'code',
    root,
    tree: isHome ? null : tree,
    change,
    maskedFiles: [...paths, ...closedFiles],
    closedFiles,
    objectFolders: objectFoldersOf(repository),
    login: repository.config?.filter(([key]) => /^credential\..*helper$/.test(key)),
    secrets,
    signatures,
    messages,
    conventions,
    project,
    ...(description && { description }),
    ...(pr && { pr }),
    notes: [
      ...(comparison.notes ?? []),
      ...material.notes,
      ...(project?.notes ?? []),
      ...noteMovedSecrets(moved),
      ...(isHome ? [NO_TREE_NOTE] : []),
    ],
  };
  return addBackground(target, options.against, values, context);
}

async function reviewedTree(repository: Repository, { base, to }: Comparison): Promise<ReviewedTree> {
  if (to === 'index') return { kind: 'staged', base, changes: await stagedChanges(repository, base) };
  return to === 'working' ? { kind: 'live' } : { kind: 'snapshot', treeish: to.treeish };
}
