// Secret files under a name that does not give them away.
import { join } from 'node:path';
import { statsOf } from '../git/disk.ts';
import type { Repository } from '../git/git.ts';
import { pathInside, realPath } from '../git/root.ts';
import { hasCodeName, hasSourceName } from '../system/file-kinds.ts';
import { splitLines } from '../system/text.ts';
import { isSecretFile, isTemplateOrCode, settingsFormat } from './files.ts';
import { maskSettings } from './settings.ts';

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

export interface SecretFile {
  path: string;
  text: string;
}

/** Code and templates are shown all the same, masked, so that no copy takes them out of a review. */
export const mayBeSecretCopy = (path: string): boolean => !isTemplateOrCode(path) && !hasCodeName(path);

/** As for git, half of the content in common makes a copy. */
export function isSecretCopy(lines: string[], secrets: SecretFile[]): boolean {
  const sizeOf = (some: string[]) => some.reduce((sum, { length }) => sum + length + 1, 0);
  const size = sizeOf(lines);
  return secrets.some(({ text }) => {
    if (size === 0 || size * 2 < text.length) return false;
    const secret = new Set(splitLines(text));
    return sizeOf(lines.filter((line) => secret.has(line))) * 2 >= Math.max(size, text.length);
  });
}

/** What those of them that are settings hold under a secret's name. */
export function namedValuesIn(secrets: SecretFile[]): string[] {
  return secrets.flatMap(({ path, text }) => {
    const format = settingsFormat(path);
    return format ? maskSettings(text, format).values : [];
  });
}
