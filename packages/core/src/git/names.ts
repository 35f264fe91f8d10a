import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../model/context.ts';
import { git, unlessGitFails } from './git.ts';
import { repositoryRoot } from './root.ts';

/** Whether the project has something by this name. A path may be one that a change deletes, and a ref only a remote's. */
export async function hasName(kind: 'path' | 'ref', name: string, context: Context): Promise<boolean> {
  const path = join(context.cwd, name);
  if (kind === 'path' && existsSync(path)) return true;
  const root = repositoryRoot(context.cwd);
  const refs = ['heads', 'tags', 'remotes', 'remotes/*'].map((place) => `refs/${place}/${name}`);
  const args = kind === 'path' ? ['ls-tree', 'HEAD', '--', path] : ['for-each-ref', ...refs];
  return Boolean(root && (await unlessGitFails(git({ root, context }, args))));
}
