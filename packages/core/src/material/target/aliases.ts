// Secret files under a name that does not give them away.

import { join } from 'node:path';
import { readFromDisk, statsOf } from '../../git/disk.ts';
import type { Repository } from '../../git/git.ts';
import { pathInside, realPath } from '../../git/root.ts';
import type { DiffFile } from '../../model/target.ts';
import { isSecretFile, isTemplateOrCode, settingsFormat } from '../../secrets/files.ts';
import { maskSettings } from '../../secrets/settings.ts';
import { LARGE_BYTES } from './data.ts';
import { splitLines } from './diff.ts';
import { hasCodeName, hasSourceName } from './kinds.ts';
import { plainText } from './reread.ts';
import { type DiffSource, readSides } from './sides.ts';

/** The files of the working folder to which one of the paths, such as `.env`, is a link with a secret name. */
export function linkedSecrets(repository: Repository, paths: string[], changed?: Set<string>): string[] {
  return paths.flatMap((path) => {
    if (!isSecretFile(path) || !statsOf(repository, path)?.isSymbolicLink()) return [];
    const destination = pathInside(repository.root, realPath(join(repository.root, path)));
    // A link that the change itself makes cannot take source code out of the review.
    if (changed?.has(path) && hasSourceName(destination ?? '')) return [];
    return destination && statsOf(repository, destination)?.isFile() ? destination : [];
  });
}

interface SecretFile {
  path: string;
  text: string;
}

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

/**
 * Git sees no copies, and no rename to an untracked file. As for git, half of the content in common makes one. Code
 * and templates are reviewed all the same, masked, so that no copy takes them out of a review.
 */
export function skipCopiedSecrets(files: DiffFile[], secrets: SecretFile[]): void {
  const added = files.filter(
    ({ change, skip, path }) => change === 'added' && !skip && !isTemplateOrCode(path) && !hasCodeName(path),
  );
  for (const { text } of secrets) {
    const old = new Set(splitLines(text).map((line) => `+${line}`));
    for (const file of added) {
      const lines = file.hunks.flatMap((hunk) => hunk.lines);
      const shared = lines.filter((line) => old.has(line)).join('').length;
      if (shared > 0 && shared * 2 >= Math.max(lines.join('').length, text.length))
        Object.assign(file, { skip: 'secret', isDisguised: true });
    }
  }
}

/** What those of them that are settings hold under a secret's name. */
export function namedValuesIn(secrets: SecretFile[]): string[] {
  return secrets.flatMap(({ path, text }) => {
    const format = settingsFormat(path);
    return format ? maskSettings(text, format).values : [];
  });
}
