// What has changed since a version was confirmed. Git works that out, from our copies of uncommitted versions.
import { cpSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SUBMODULE_MODE } from '../../git/disk.ts';
import { git, type Repository, unlessGitFails } from '../../git/git.ts';
import { hashFiles, partsOf, withObjectFolders, writeTree } from '../../git/versions.ts';
import type { FileVersions } from '../../model/change.ts';
import type { Target, TargetFile } from '../../model/target.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { makeFolder } from '../../system/files.ts';
import { withScratch } from '../../system/scratch.ts';
import { compare } from './compare.ts';
import { maskFiles } from './mask-files.ts';
import { noteEncodings, toTargetFile } from './material.ts';

type Versions = Pick<FileVersions, 'path' | 'from' | 'to'>;

/** A copy is not masked, so none is made of a file with a credential in its change. Its next edit sends it whole. */
const mayCopy = ({ maskedFiles }: Target, path: string) => !isSecretFile(path) && !maskedFiles.includes(path);

/** Keeps the working folder's versions of some files in `objects`, for later deltas. */
export async function keepCopies(
  repository: Repository,
  target: Target,
  files: Versions[],
  objects: string,
): Promise<void> {
  const onDisk = files.flatMap(({ path, to }) => {
    const { mode } = partsOf(to);
    return to && mode !== SUBMODULE_MODE && mayCopy(target, path) ? { path, mode } : [];
  });
  if (target.change.comparison?.to !== 'working' || onDisk.length === 0 || !makeFolder(objects)) return;
  await unlessGitFails(hashFiles(withObjectFolders(repository, objects), onDisk, { write: true }));
}

/** The same for versions that we wrote ourselves, as loose objects. */
export function keepObjects(target: Target, files: Versions[], folders: { from: string; to: string }): void {
  for (const { id } of files.flatMap(({ path, to }) => (to && mayCopy(target, path) ? partsOf(to) : []))) {
    const [from = '', to = ''] = [folders.from, folders.to].map((folder) => join(folder, id.slice(0, 2), id.slice(2)));
    if (existsSync(from) && makeFolder(dirname(to))) cpSync(from, to, { force: false });
  }
}

/** The masked difference between each `from` and its `to`. A file is left out where that cannot be shown. */
export function deltaOf(given: Repository, target: Target, wanted: Versions[], copies: string): Promise<TargetFile[]> {
  return withScratch(given.context.env, async ({ path: scratch }) => {
    const objects = join(scratch, 'objects');
    makeFolder(objects);
    const repository = withObjectFolders(given, objects, copies);
    await keepCopies(given, target, wanted, objects);
    const files = await available(
      repository,
      wanted.filter(({ path }) => mayCopy(target, path)),
    );
    const treeOf = (side: 'from' | 'to') =>
      writeTree(
        repository,
        join(scratch, side),
        files.map((file) => ({ path: file.path, version: file[side] })),
      );
    const [base, treeish] = await Promise.all([treeOf('from'), treeOf('to')]);

    const { files: changed, nearby } = await compare(
      repository,
      base,
      { treeish },
      () => false,
      () => true,
    );
    const shown = changed.filter(({ skip, gap }) => !skip && !gap);
    await maskFiles(shown, { named: [], nearby }, { source: { ...repository, onDisk: false }, base });
    for (const hunk of target.fingerprints ? shown.flatMap(({ hunks }) => hunks) : []) {
      hunk.lines = (await maskSecrets(hunk.lines.join('\n'), target.fingerprints)).text.split('\n');
    }
    const delta = shown.map(toTargetFile);
    noteEncodings(delta);
    return delta;
  });
}

/** Copies expire, and git drops what was amended away. */
async function available(repository: Repository, files: Versions[]): Promise<Versions[]> {
  const idsOf = ({ from, to }: Versions) => [from, to].flatMap((version) => partsOf(version).id || []);
  const input = files
    .flatMap(idsOf)
    .map((id) => `${id}\n`)
    .join('');
  const listing = await unlessGitFails(git(repository, ['cat-file', '--batch-check', '--buffer'], { input }));
  const present = new Set(listing?.match(/^\w+(?= blob )/gm));
  return files.filter((file) => idsOf(file).every((id) => present.has(id)));
}
