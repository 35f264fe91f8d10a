import type { TargetOptions } from '../../config/options.ts';
import type { Repository } from '../../git/git.ts';
import { holdsHome } from '../../git/root.ts';
import { stagedChanges } from '../../git/tree-objects.ts';
import { objectFoldersOf } from '../../git/versions.ts';
import type { Comparison, ReviewedTree, Target } from '../../model/target.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { digest } from '../../system/digest.ts';
import { compare } from './compare.ts';
import { maskFiles } from './mask-files.ts';
import { addBackground, noteMovedSecrets, sortOut } from './material.ts';
import { readRules, readScope } from './rules.ts';
import { showSecretFiles } from './secret-files.ts';
import { readSignatures } from './signatures.ts';
import { NO_TREE_NOTE } from './text.ts';
import { describeChange, readFileHistory } from './versions.ts';

type ChangeOptions = Pick<TargetOptions, 'path' | 'artifact' | 'against'>;

/** For two commits: `{base, to: {treeish: head}, commits: [head, '^' + base], label, thread}`. */
export async function targetFromComparison(repository: Repository, comparison: Comparison, options: ChangeOptions) {
  const { root, context } = repository;
  const { base, to, description, pr } = comparison;
  const inScope = readScope(options.path, root, context.cwd);
  const [{ guidelines, isIgnored }, tree] = await Promise.all([
    readRules(repository, comparison.rulesFrom ?? base),
    reviewedTree(repository, comparison),
  ]);
  const [{ files, nearby }, signatures, history] = await Promise.all([
    compare(repository, base, to, isIgnored, inScope),
    readSignatures(repository, comparison.commits ?? []),
    readFileHistory(repository, comparison),
  ]);
  const closedFiles = files
    .flatMap(({ path, oldPath, skip }) => (skip === 'secret' ? [...new Set([path, oldPath])] : []))
    .filter((path) => !isSecretFile(path));
  const source = { ...repository, onDisk: to === 'working' };
  const scoped = files.filter(inScope);
  const hasSecretFile = scoped.some(({ skip }) => skip === 'secret');
  const named = hasSecretFile ? await showSecretFiles(source, scoped) : [];
  const { secrets, values, paths, moved } = await maskFiles(scoped, { named, nearby }, { source, base });
  const material = sortOut(files, inScope, secrets, comparison.label, comparison.advice, comparison.mayBeEmpty);

  const narrowed = options.path?.length ? `, in ${options.path.join(' ')}` : '';
  const isHome = holdsHome(root, context.env);
  const target: Target = {
    ...material,
    label: comparison.label + narrowed,
    thread: `${root}: ${comparison.thread}${narrowed}`,
    artifact: options.artifact ?? 'code',
    root,
    tree: isHome ? null : tree,
    change: await describeChange(repository, comparison, {
      all: files,
      reviewed: scoped.filter(({ skip }) => !skip),
      history,
      rulesOf: () => digest(guidelines),
    }),
    maskedFiles: [...paths, ...closedFiles],
    closedFiles,
    objectFolders: objectFoldersOf(repository),
    login: repository.config?.filter(([key]) => /^credential\..*helper$/.test(key)),
    secrets,
    signatures,
    ...(guidelines && { guidelines }),
    ...(description && { description }),
    ...(pr && { pr }),
    notes: [
      ...(comparison.notes ?? []),
      ...material.notes,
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
