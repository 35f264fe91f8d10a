import { LINK_MODE, SUBMODULE_MODE, statsOf } from '../../git/disk.ts';
import { encryptedPaths, withoutFilters } from '../../git/filters.ts';
import { gitFields, gitStream, type Repository } from '../../git/git.ts';
import { nestedStates, stamp, untrackedPaths } from '../../git/working.ts';
import type { DiffFile, NewSide } from '../../model/target.ts';
import { linkedSecrets, namedValuesIn } from '../../secrets/aliases.ts';
import { hasCodeName } from '../../system/file-kinds.ts';
import { MAX_TEXT_BYTES } from '../../system/text.ts';
import { readSecretFiles, skipCopiedSecrets } from './aliases.ts';
import { hasDataName, LARGE_BYTES, skipData } from './data.ts';
import { skipGenerated } from './generated.ts';
import { isNewlyBuilt, isNotebook, skipByName } from './kinds.ts';
import { sortOutLfs } from './lfs.ts';
import { isClean } from './mask-files.ts';
import { listOverlooked, newlyIgnored } from './overlooked.ts';
import { createBudget, DIFF_FLAGS, PATCH_FLAGS, readPatch, readRaw } from './patch.ts';
import { reread, rereadSkipped, sniff, tidyHunks } from './reread.ts';
import { type IsIgnored, isRuleFile, type Scope } from './rules.ts';
import { newSize } from './sides.ts';

/**
 * Diffs with git's plumbing, which never refreshes the index and reads few of the user's settings. The files are not
 * yet masked, and include those outside the scope.
 */
export async function compare(given: Repository, base: string, to: NewSide, isIgnored: IsIgnored, inScope: Scope) {
  const onDisk = to === 'working';
  const repository = onDisk ? await withoutFilters(given) : given;
  const source = { ...repository, onDisk };
  const command = (flags: string[]) =>
    typeof to === 'object'
      ? ['diff-tree', '-r', ...flags, base, to.treeish, '--']
      : ['diff-index', ...(onDisk ? [] : ['--cached', '--ita-invisible-in-index']), ...flags, base, '--'];
  const wants = (file: DiffFile) => {
    file.skip ??= skipByName(file, isIgnored);
    file.isExempt = isIgnored(file.path) && isIgnored(file.oldPath);
    // A skipped file is never sent, but a credential added to it is a finding.
    return inScope(file);
  };
  let dataBytes = 0;
  const keeps = ({ path }: DiffFile) =>
    isNotebook(path) || (dataBytes > LARGE_BYTES && hasDataName(path)) ? 0 : LARGE_BYTES;
  // Done while git works on the next file, this costs no time.
  const inspect = async (file: DiffFile) => {
    if (hasDataName(file.path)) dataBytes += file.patchBytes ?? 0;
    if (tidyHunks(file)) file.isClean = await isClean(file);
    else file.binary = true;
  };
  const whenLarge = async () => {
    const listed = readRaw(await gitFields(repository, command([...DIFF_FLAGS, '--raw', '-z'])));
    const wanted = listed.filter((file) => wants(file) && !file.skip);
    if ((await newSize(source, wanted)) <= MAX_TEXT_BYTES) return;
    const unchanged = await sortOutLfs(source, wanted);
    await skipData(source, wanted);
    await sniff(
      source,
      wanted.filter((file) => !file.skip && !unchanged.has(file)),
    );
  };
  const budget = createBudget();
  const [tracked, untracked, { edited, links, secretFiles }] = await Promise.all([
    readPatch(gitStream(repository, command(PATCH_FLAGS)), { budget, wants, keeps, inspect, whenLarge }),
    onDisk ? listUntracked(repository) : [],
    listOverlooked(repository, onDisk),
  ]);
  untracked.forEach(wants);

  const joined = joinTwins([...tracked, ...untracked]);
  const unchanged = await sortOutLfs(source, joined.filter(inScope));
  const files = joined.filter((file) => !unchanged.has(file));
  const kept = () => files.filter((file) => !file.skip && inScope(file));
  const encrypted = await encryptedPaths(
    repository,
    files.map(({ path }) => path),
    async () => base,
  );
  const linked = linkedSecrets(repository, links, new Set(tracked.map(({ path }) => path)));
  const unseen = new Set(edited);
  for (const file of files) {
    if (unseen.delete(file.path)) Object.assign(file, { binary: true, isClean: false, newId: undefined });
    if (linked.includes(file.path)) Object.assign(file, { skip: 'secret', isDisguised: true });
    if (encrypted.has(file.path)) Object.assign(file, { skip: 'secret', isDisguised: true, hunks: [] });
  }
  await skipGenerated(
    source,
    base,
    kept().filter(({ path }) => !isRuleFile(path)),
  );
  await skipData(source, kept());
  const unread = kept().filter(({ binary }) => binary);
  await reread(source, unread, budget);
  // Only now is it known how much of these has changed.
  if (unread.some(({ path, change }) => change === 'modified' && hasDataName(path))) await skipData(source, kept());
  for (const file of unread.filter(({ skip, path, oldId }) => skip === 'unreadable' && (oldId || hasCodeName(path))))
    file.gap = 'cannot be read, and was not reviewed.';
  await rereadSkipped(
    source,
    files.filter((file) => file.binary && inScope(file)),
  );
  for (const file of kept()) if (isNewlyBuilt(file)) file.skip = 'generated';
  const secrets = await readSecretFiles(source, files, secretFiles);
  skipCopiedSecrets(files, secrets);
  const unshown = onDisk ? await listUnshown(repository, files, [...unseen]) : [];
  return { files: [...files, ...unshown], nearby: namedValuesIn(secrets) };
}

/** What has changed in the working folder, and no diff shows. */
async function listUnshown(repository: Repository, files: DiffFile[], overlooked: string[]): Promise<DiffFile[]> {
  const [nested, hidden] = await Promise.all([nestedStates(repository, []), newlyIgnored(repository, files)]);
  const dirty = nested.filter(({ isDirty }) => isDirty);
  return [
    ...hidden.map((path) => skippedFile(path, 'ignored by a .gitignore line that this change adds')),
    ...overlooked.map((path) => skippedFile(path, 'edited, but marked assume-unchanged or skip-worktree')),
    ...dirty.map(({ path }) => skippedFile(`${path}/`, 'uncommitted work in a submodule')),
  ];
}

/** Git shows a path twice when its type changes, or when it left the index but not the disk. */
function joinTwins(files: DiffFile[]): DiffFile[] {
  const byPath = new Map<string, DiffFile>();
  for (const file of files) {
    const twin = byPath.get(file.path);
    if (twin) {
      const { oldId, oldMode } = twin;
      const isSubmodule = [oldMode, file.newMode].includes(SUBMODULE_MODE);
      const binary = !isSubmodule || file.binary;
      Object.assign(file, {
        change: 'modified',
        oldId,
        oldMode,
        binary,
        isClean: false,
        hunks: [...twin.hunks, ...file.hunks],
      });
      if (!file.newId) file.remark = 'no longer tracked by git';
    }
    byPath.set(file.path, file);
  }
  return [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function skippedFile(path: string, skip: string): DiffFile {
  return { path, oldPath: path, change: 'added', hunks: [], skip };
}

/** The files that git neither tracks nor ignores, without their content. */
async function listUntracked(repository: Repository): Promise<DiffFile[]> {
  return (await untrackedPaths(repository)).map((path) => {
    if (path.endsWith('/')) return skippedFile(path.slice(0, -1), 'nested repository');
    const stats = statsOf(repository, path);
    const newMode = stats?.isSymbolicLink() ? LINK_MODE : (stats?.mode ?? 0) & 0o100 ? '100755' : '100644';
    return {
      path,
      oldPath: path,
      change: 'added',
      newMode,
      binary: true,
      isUntracked: true,
      stamp: stamp(repository, path),
      hunks: [],
    };
  });
}
