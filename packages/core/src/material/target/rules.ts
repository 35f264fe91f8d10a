import { isAbsolute, resolve } from 'node:path';
import ignore from 'ignore';
import { readBlobs } from '../../git/blobs.ts';
import type { Repository } from '../../git/git.ts';
import { pathInside, realPath } from '../../git/root.ts';
import { InputError } from '../../model/context.ts';
import type { DiffFile } from '../../model/target.ts';
import { cleanText, decodeBytes } from '../../system/text.ts';

/** What a repository may tell a review. */
export interface Rules {
  guidelines?: string;
  isIgnored: (path: string) => boolean;
}

export const RULE_FILES = ['REVIEW.md', '.reviewignore'];
export const NO_RULES: Rules = { isIgnored: () => false };

/** From the base, so that a change cannot rewrite the rules of its own review. */
export async function readRules(repository: Repository, base: string): Promise<Rules> {
  const names = RULE_FILES.map((name) => `${base}:${name}`);
  const [guidelines, patterns] = (await readBlobs(repository, names)).map((blob) =>
    blob ? cleanText(decodeBytes(blob.bytes)) : '',
  );
  return {
    ...(guidelines?.trim() && { guidelines }),
    isIgnored: patterns ? matchPatterns(patterns) : NO_RULES.isIgnored,
  };
}

/** The patterns are those of `.gitignore`. */
function matchPatterns(patterns: string | string[]): (path: string) => boolean {
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path) => path !== '' && matcher.ignores(path);
}

export type Scope = (file: Pick<DiffFile, 'path' | 'oldPath'>) => boolean;

/** `--path`, read as git reads paths: from the current folder, with a bare `*.ts` matching at any depth. */
export function readScope(globs: string[] | undefined, root: string, cwd: string): Scope {
  if (!globs?.length) return () => true;
  const literals: string[] = [];
  const patterns = globs.map((glob) => {
    const anyDepth = glob.includes('*') && !glob.includes('/');
    const path = pathInside(
      root,
      isAbsolute(glob) ? realPath(glob) : resolve(realPath(cwd), anyDepth ? '**' : '', glob),
    );
    if (path === null) throw new InputError(`--path: ${glob} is outside the repository. Name a path inside it.`);
    literals.push(path);
    return path ? `/${path}` : '*';
  });
  const matchesGlob = matchPatterns(patterns);
  // Folders such as `app/[id]` are no globs.
  const matches = (path: string) => matchesGlob(path) || literals.some((name) => `${path}/`.startsWith(`${name}/`));
  return ({ path, oldPath }) => matches(path) || (oldPath !== path && matches(oldPath));
}
