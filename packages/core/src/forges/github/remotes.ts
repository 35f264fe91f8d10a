import { git, type Repository } from '../../git/git.ts';
import { findProgram } from '../../git/trusted-path.ts';
import type { Context } from '../../model/context.ts';
import { parseRemoteUrl, type RepositoryAddress } from './address.ts';
import { findGh, runProgram } from './gh.ts';

export interface Remote extends RepositoryAddress {
  name: string;
  url: string;
  /** What `gh repo set-default` chose: this remote's repository, or its parent. */
  defaultSlug?: string;
}

/** gh's own order. In a clone of a fork, pull requests live upstream. */
const PREFERRED = ['origin', 'github', 'upstream'];

/** The remotes on a GitHub host, the one that a bare number means first. */
export async function readRemotes(repository: Repository): Promise<Remote[]> {
  const [listing, config] = await Promise.all([
    git(repository, ['remote', '--verbose']),
    git(repository, ['config', '--get-regexp', String.raw`^remote\..*\.(url|gh-resolved)$`], { accept: [1] }),
  ]);
  const lines = config.split('\n');
  const setting = (name: string, key: string) => {
    const start = `remote.${name}.${key} `;
    return lines.find((line) => line.startsWith(start))?.slice(start.length);
  };
  const remotes = await Promise.all(
    [...listing.matchAll(/^(\S+)\t(.*) \(fetch\)/gm)].map(async ([, name = '', rewritten = '']) => {
      // `insteadOf` may expand a shorthand to GitHub, or send GitHub to a mirror.
      for (const url of new Set([rewritten, setting(name, 'url') ?? ''])) {
        const address = parseRemoteUrl(url);
        const host = address && (await githubHost(address.host, url, repository.context));
        if (!host) continue;
        const chosen = setting(name, 'gh-resolved');
        const defaultSlug = chosen === 'base' ? address.slug : parseRemoteUrl(`${host}:${chosen}`)?.slug;
        return [{ name, url, host, slug: address.slug, defaultSlug }];
      }
      return [];
    }),
  );
  const weight = ({ name, defaultSlug }: Remote) => (defaultSlug ? PREFERRED.length : PREFERRED.indexOf(name));
  return remotes.flat().sort((a, b) => weight(b) - weight(a));
}

/** People with two accounts reach GitHub under a name from their SSH config. */
async function githubHost(host: string, url: string, context: Context): Promise<string | undefined> {
  if (await isGitHub(host, context)) return host;
  const ssh = !/^https?:/i.test(url) && findProgram('ssh', context);
  const real = ssh && /^hostname (\S+)/m.exec((await runProgram(ssh, ['-G', host], context)).stdout)?.[1];
  const resolved = real && parseRemoteUrl(`${real}:owner/name`)?.host;
  return resolved && (await isGitHub(resolved, context)) ? resolved : undefined;
}

/** gh would send `GH_ENTERPRISE_TOKEN` to any host that we named, so only those that the user gave it count. */
async function isGitHub(host: string, context: Context): Promise<boolean> {
  if (host === 'github.com' || host.endsWith('.ghe.com') || host === context.env.GH_HOST?.toLowerCase()) return true;
  const { exitCode, stdout } = await runProgram(findGh(context), ['config', 'get', 'user', `--host=${host}`], context);
  return exitCode === 0 && stdout.trim() !== '';
}
