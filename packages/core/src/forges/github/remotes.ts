import type { Repository } from '../../git/git.ts';
import { findProgram } from '../../git/trusted-path.ts';
import type { Context } from '../../model/context.ts';
import { hostBehind, listRemotes } from '../remotes.ts';
import { parseRemoteUrl, type RepositoryAddress } from './address.ts';
import { runGh } from './gh.ts';

export interface Remote extends RepositoryAddress {
  name: string;
  url: string;
  /** What `gh repo set-default` chose: this remote's repository, or its parent. */
  defaultSlug?: string;
}

/** The remotes on a GitHub host, the one that a bare number means first. */
export async function readRemotes(repository: Repository): Promise<Remote[]> {
  const remotes = await Promise.all(
    (await listRemotes(repository, 'github')).map(async ({ name, urls, setting }) => {
      for (const url of urls) {
        const address = parseRemoteUrl(url);
        const host = address && (await githubHost(address.host, url, repository.context));
        if (!host) continue;
        const chosen = setting('gh-resolved');
        const defaultSlug = chosen === 'base' ? address.slug : parseRemoteUrl(`${host}:${chosen}`)?.slug;
        return [{ name, url, host, slug: address.slug, defaultSlug }];
      }
      return [];
    }),
  );
  return remotes.flat().sort((a, b) => Number(!a.defaultSlug) - Number(!b.defaultSlug));
}

async function githubHost(host: string, url: string, context: Context): Promise<string | undefined> {
  if (await isGitHub(host, context)) return host;
  const real = await hostBehind(host, url, context);
  const resolved = real && parseRemoteUrl(`${real}:owner/name`)?.host;
  return resolved && (await isGitHub(resolved, context)) ? resolved : undefined;
}

/** gh would send `GH_ENTERPRISE_TOKEN` to any host that we named, so only those that the user gave it count. */
async function isGitHub(host: string, context: Context): Promise<boolean> {
  if (host === 'github.com' || host.endsWith('.ghe.com') || host === context.env.GH_HOST?.toLowerCase()) return true;
  if (!findProgram('gh', context)) return false;
  const { exitCode, stdout } = await runGh(['config', 'get', 'user', `--host=${host}`], context);
  return exitCode === 0 && stdout.trim() !== '';
}
