import { isAbsolute, resolve } from 'node:path';
import { pathInside, realPath } from '../../git/root.ts';
import { InputError } from '../../model/context.ts';
import type { DiffFile } from '../../model/target.ts';
import { matchPatterns } from './rules.ts';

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
