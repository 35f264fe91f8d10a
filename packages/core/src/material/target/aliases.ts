// The secret files around a change, and the copies of them that it adds.
import { join } from 'node:path';
import { readFromDisk } from '../../git/disk.ts';
import type { DiffFile } from '../../model/target.ts';
import { isSecretCopy, mayBeSecretCopy, type SecretFile } from '../../secrets/aliases.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { plainText } from '../../system/text.ts';
import { LARGE_BYTES } from './data.ts';
import { type DiffSource, readSides } from './sides.ts';

/** Those that the change deletes, and the untracked ones on disk. */
export async function readSecretFiles(
  source: DiffSource,
  files: DiffFile[],
  untracked: string[],
): Promise<SecretFile[]> {
  const gone = files.filter(({ change, path }) => change === 'deleted' && isSecretFile(path));
  const contents = [
    ...(await readSides(source, gone, LARGE_BYTES)).map(({ file, before }) => ({ path: file.path, content: before })),
    ...untracked.map((path) => ({ path, content: readFromDisk(join(source.root, path), LARGE_BYTES) })),
  ];
  return contents.flatMap(({ path, content }) => (content ? { path, text: plainText(content.bytes) } : []));
}

/** Git sees no copies, and no rename to an untracked file. */
export function skipCopiedSecrets(files: DiffFile[], secrets: SecretFile[]): void {
  if (secrets.length === 0) return;
  for (const file of files.filter(({ change, skip, path }) => change === 'added' && !skip && mayBeSecretCopy(path))) {
    const lines = file.hunks.flatMap((hunk) => hunk.lines.map((line) => line.slice(1)));
    if (isSecretCopy(lines, secrets)) Object.assign(file, { skip: 'secret', isDisguised: true });
  }
}
