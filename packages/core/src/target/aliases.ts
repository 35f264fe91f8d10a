// Secret files under a name that does not give them away.
import { join } from 'node:path';
import { isSecretFile } from '../secrets/files.ts';
import { splitLines } from './diff.ts';
import type { Repository } from './git.ts';
import { hasSourceName } from './kinds.ts';
import { plainText } from './reread.ts';
import { pathInside, realPath } from './root.ts';
import { readSides, type Source, statsOf } from './sides.ts';
import type { DiffFile } from './types.ts';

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

/** Git sees no rename to an untracked file. As for git, half of the content in common makes one. */
export async function skipMovedSecrets(source: Source, files: DiffFile[]): Promise<void> {
  const gone = files.filter(({ change, path }) => change === 'deleted' && isSecretFile(path));
  for (const { before } of await readSides(source, gone, 1e6)) {
    const old = new Set(splitLines(plainText(before.bytes)).map((line) => `+${line}`));
    for (const file of files.filter(({ change, skip, newId }) => change === 'added' && !skip && !newId)) {
      const lines = file.hunks.flatMap((hunk) => hunk.lines);
      const shared = lines.filter((line) => old.has(line)).join('').length;
      if (shared * 2 >= Math.max(lines.join('').length, before.bytes.length, 1)) file.skip = 'secret';
    }
  }
}
