import { git, type Repository } from '../git/git.ts';
import { findProgram } from '../git/trusted-path.ts';
import type { Context } from '../model/context.ts';
import { runProgram } from './program.ts';

export interface GitRemote {
  name: string;
  /** As git uses it, then as it was written: `insteadOf` may expand a shorthand to a forge, or send one to a mirror. */
  urls: string[];
  setting(key: string): string | undefined;
}

/** The order of gh and glab. In a clone of a fork, pull requests live upstream. */
export async function listRemotes(repository: Repository, forgeName: string): Promise<GitRemote[]> {
  const [listing, config] = await Promise.all([
    git(repository, ['remote', '--verbose']),
    git(repository, ['config', '--get-regexp', String.raw`^remote\.`], { accept: [1] }),
  ]);
  const lines = config.split('\n');
  const remotes = [...listing.matchAll(/^(\S+)\t(.*) \(fetch\)/gm)].map(([, name = '', rewritten = '']) => {
    const setting = (key: string) => {
      const start = `remote.${name}.${key} `;
      return lines.find((line) => line.startsWith(start))?.slice(start.length);
    };
    return { name, urls: [...new Set([rewritten, setting('url') ?? ''])], setting };
  });
  const weight = ({ name }: GitRemote) => ['origin', forgeName, 'upstream'].indexOf(name);
  return remotes.sort((a, b) => weight(b) - weight(a));
}

/** People with two accounts reach a forge under a name from their SSH config. Undefined for a URL of the web. */
export async function hostBehind(alias: string, url: string, context: Context): Promise<string | undefined> {
  const ssh = !/^https?:/i.test(url) && findProgram('ssh', context);
  return ssh ? /^hostname (\S+)/m.exec((await runProgram(ssh, ['-G', alias], context)).stdout)?.[1] : undefined;
}

/** The URL of a repository beside a fork's. The fork's URL says how this user reaches the host. */
export const besideFork = (fork: { url: string; slug: string }, slug: string): string =>
  `${fork.url.slice(0, fork.url.lastIndexOf(fork.slug))}${slug}.git`;
