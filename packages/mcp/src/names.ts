import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git, unlessGitFails } from '@adv-review/core/git/git';
import { repositoryRoot } from '@adv-review/core/git/root';
import { InputError } from '@adv-review/core/model/context';
import type { Names } from './arguments.ts';
import { enter, expandPath } from './roots.ts';
import type { Site } from './server.ts';

/** Looks up the names in a call's arguments, and never outside the server's roots. */
export function namesOn(site: Site): Names {
  return {
    expand: (path) => expandPath(path, site.context.env),
    async exists(kind, name, cwd) {
      const context = tryToEnter(site, typeof cwd === 'string' ? cwd : undefined);
      if (!context) return false;
      const path = join(context.cwd, name);
      if (kind === 'path' && existsSync(path)) return true;
      const root = repositoryRoot(context.cwd);
      if (!root) return false;
      // A path may be one that the change deletes, and a branch one that only a remote has.
      const args =
        kind === 'path'
          ? ['ls-tree', 'HEAD', '--', path]
          : ['for-each-ref', ...['heads', 'tags', 'remotes', 'remotes/*'].map((place) => `refs/${place}/${name}`)];
      return Boolean(await unlessGitFails(git({ root, context }, args)));
    },
  };
}

/** The tool itself says what is wrong with a folder. */
function tryToEnter(site: Site, cwd: string | undefined) {
  try {
    return enter({ cwd }, { site, context: site.context });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
