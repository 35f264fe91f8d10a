import { randomUUID } from 'node:crypto';
import { readBranchHistory } from '../../git/branch-history.ts';
import { gitFields, type Repository } from '../../git/git.ts';
import { hashFiles, partsOf, versionOf, versionsIn } from '../../git/versions.ts';
import { stamp } from '../../git/working.ts';
import { type Change, type FileVersions, UNKNOWN_VERSION } from '../../model/change.ts';
import type { Comparison, DiffFile, TargetFile } from '../../model/target.ts';
import { digest } from '../../system/digest.ts';
import { DIFF_FLAGS } from './patch.ts';

type History = Map<string, NonNullable<FileVersions['history']>>;

/** Names the content that is under review. `reviewed` are those of `all` that a reviewer gets. */
export async function describeChange(
  repository: Repository,
  comparison: Comparison,
  {
    all,
    reviewed,
    history,
    rulesOf,
  }: { all: DiffFile[]; reviewed: DiffFile[]; history: History; rulesOf(path: string): string },
): Promise<Change> {
  const { base, to, rulesFrom, revision, commits, branch = comparison.thread, isWholeBranch = false } = comparison;
  // For a bare rename or a change of mode, git's patch names no content.
  const unnamed = reviewed.filter(({ change, oldId }) => change !== 'added' && !oldId);
  const isUnchanged = (file: DiffFile) => !file.binary && file.hunks.length === 0 && !file.stamp;
  const unhashed = reviewed.filter(
    (file) => to === 'working' && file.change !== 'deleted' && !file.newId && !isUnchanged(file),
  );
  const { bookmark, formerTips, ...origins } = readBranchHistory(repository.root, branch);
  const hasFormer = formerTips.length > 0 && commits !== undefined;
  const [before, hashed, former] = await Promise.all([
    versionsIn(
      repository,
      base,
      unnamed.map(({ oldPath }) => oldPath),
    ),
    hashFiles(
      repository,
      unhashed.map(({ path, newMode }) => ({ path, mode: newMode })),
    ),
    hasFormer
      ? readFileHistory(repository, { base, commits: ['--ignore-missing', ...formerTips, `^${base}`] })
      : undefined,
  ]);

  function versionNow(file: DiffFile, from: string): string {
    if (file.change === 'deleted') return '';
    const old = partsOf(from);
    const id = file.newId ?? hashed.get(file.path) ?? (isUnchanged(file) ? old.id : undefined);
    // What was hashed may not be what was read. Then no later target may take it for confirmed.
    const hasMoved = file.stamp !== undefined && file.stamp !== stamp(repository, file.path);
    return id && !hasMoved ? versionOf(id, file.newMode ?? old.mode) : `${UNKNOWN_VERSION}${randomUUID()}`;
  }

  const files = new Map<string, FileVersions>();
  const add = (path: string, versions: Partial<FileVersions>) =>
    files.set(path, {
      from: '',
      to: '',
      ...files.get(path),
      ...versions,
      path,
      rules: rulesOf(path),
      history: history.get(path),
      formerVersions: former?.get(path)?.map(({ version }) => version),
    });
  for (const file of reviewed) {
    const from = file.change === 'added' ? '' : (before.get(file.oldPath) ?? versionOf(file.oldId, file.oldMode));
    add(file.oldPath === file.path || file.change === 'renamed' ? file.oldPath : file.path, {
      from,
      ...(file.change === 'renamed' && { renamedTo: file.path }),
    });
    add(file.path, { to: versionNow(file, from), isUntracked: file.isUntracked });
  }

  const isUncommitted = typeof to === 'string' && hasUncommitted([...files.values()]);
  return {
    files: [...files.values()],
    unread: all.flatMap(({ path, oldPath }) => (files.has(path) ? [] : [...new Set([path, oldPath])])),
    branch,
    isWholeBranch,
    ...origins,
    ...(isUncommitted && { bookmark }),
    head: comparison.head ?? undefined,
    comparison: { base, to, rulesFrom, revision, commits },
  };
}

export const hasUncommitted = (files: FileVersions[]): boolean =>
  files.some((file) => file.history?.[0]?.version !== file.to);

/** A plan, a prompt or a piped diff. `state` names whatever else its review rests on. */
export function describeDocument(files: TargetFile[], state: string, rulesOf: (path: string) => string): Change {
  const to = `${digest(files)}/${state}`;
  const versions = [...new Set(files.map(({ path }) => path))].map((path) => ({
    path,
    from: '',
    to,
    rules: rulesOf(path),
  }));
  return { files: versions, unread: [], branch: '', formerNames: [], isWholeBranch: true, carriedFrom: [] };
}

/** By path, the versions in the commits under review, newest first. */
export async function readFileHistory(
  repository: Repository,
  { base, commits = [] }: Pick<Comparison, 'base' | 'commits'>,
): Promise<History> {
  const history: History = new Map();
  if (commits.length === 0) return history;
  const flags = [
    '--raw',
    '-z',
    '--root',
    '--no-abbrev',
    '--no-renames',
    '--diff-merges=first-parent',
    '--topo-order',
    '--reverse',
  ];
  const fields = await gitFields(repository, [
    'log',
    ...DIFF_FLAGS,
    ...flags,
    '--encoding=UTF-8',
    '--no-notes',
    '--format=%H %P',
    ...commits,
    '--',
  ]);
  const onBase = new Set([base]);
  let commit = '';
  for (let at = 0; at < fields.length; at++) {
    const [first = '', ...rest] = (fields[at] ?? '').trim().split(' ');
    if (first.startsWith(':')) {
      const path = fields[++at] ?? '';
      const entry = { commit, version: versionOf(rest[2], rest[0]), onBase: onBase.has(commit) };
      history.set(path, [entry, ...(history.get(path) ?? [])]);
    } else {
      commit = first;
      if (rest.length === 0 || rest.some((parent) => onBase.has(parent))) onBase.add(commit);
    }
  }
  return history;
}
