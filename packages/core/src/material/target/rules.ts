import { isAbsolute, posix, resolve } from 'node:path';
import ignore from 'ignore';
import { readBlobs } from '../../git/blobs.ts';
import type { Repository } from '../../git/git.ts';
import { pathInside, realPath } from '../../git/root.ts';
import { InputError } from '../../model/context.ts';
import { CONVENTION_FILES, IGNORE_FILE, PROJECT_FILE } from '../../model/project.ts';
import type { DiffFile } from '../../model/target.ts';
import { cleanText, decodeBytes } from '../../system/text.ts';
import { readLinked } from './conventions.ts';

export type IsIgnored = (path: string) => boolean;

const TOP_FILES = [PROJECT_FILE, IGNORE_FILE];

export const isRuleFile = (path: string): boolean =>
  TOP_FILES.includes(path) || CONVENTION_FILES.includes(posix.basename(path));

/** From the base, so that a change cannot rewrite the rules of its own review. No pattern hides an edit of the rules. */
export async function readIgnored(repository: Repository, base: string): Promise<IsIgnored> {
  const [blob] = await readBlobs(repository, [`${base}:${IGNORE_FILE}`]);
  if (!blob) return () => false;
  const matches = matchPatterns(cleanText(decodeBytes(blob.bytes)));
  const linked = await readLinked(repository, base, [...TOP_FILES, ...CONVENTION_FILES]);
  return (path) => matches(path) && !isRuleFile(path) && !linked.has(path);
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
