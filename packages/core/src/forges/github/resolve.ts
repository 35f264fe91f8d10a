import * as z from 'zod/mini';
import type { Repository } from '../../git/git.ts';
import { InputError } from '../../model/context.ts';
import { shellWord } from '../../system/template.ts';
import { commitId, ForgeError } from '../api.ts';
import type { ResolvedPull } from '../forge.ts';
import { besideFork } from '../remotes.ts';
import { parsePullUrl, parseRepositoryName, sameSlug } from './address.ts';
import { findGh } from './gh.ts';
import { openPull, type PullApi } from './pull.ts';
import { type Remote, readRemotes } from './remotes.ts';

const commit = z.object({ sha: commitId });
const comparisonSchema = z.object({ merge_base_commit: commit, ahead_by: z.number(), commits: z.array(commit) });

/** One that is foreign to the clone is refused. */
export async function resolve(given: string | number, clone: Repository): Promise<ResolvedPull | undefined> {
  const { root, context } = clone;
  const remotes = await readRemotes(clone);
  const address =
    typeof given === 'string' ? parsePullUrl(given) : remotes[0] && { ...homeOf(remotes[0], clone), number: given };
  if (!address) return undefined;
  const { host, slug, number } = address;
  const helper = `!${shellWord(findGh(context))} auth git-credential`;
  const foreign = new InputError(
    `Pull request ${number} belongs to ${host}/${slug}, which is no remote of ${root} that gh is logged in to. ` +
      'Run this in a clone of it, or add it with `git remote add`.',
  );
  const onHost = remotes.filter((remote) => remote.host === host);
  if (onHost.length === 0) throw foreign;

  const opened = openPull(address, context);
  const { html_url: url, title, body, state, merged, base, head } = await opened.read();
  // A repository that was renamed answers under its old name too.
  const own = onHost.find((remote) => [slug, base.repo?.full_name].some((name) => sameSlug(remote.slug, name)));
  const fork = onHost.find((each) => sameSlug(slug, each.defaultSlug) || sameSlug(each.slug, head.repo?.full_name));
  const source = own?.name ?? (fork && besideFork(fork, slug));
  if (!source) throw foreign;
  const named = parsePullUrl(url);
  return {
    noun: 'pull request',
    name: `${named.slug}#${number}`,
    host: named.host,
    number,
    url,
    description: `${title}\n\n${body ?? ''}`,
    state: state === 'open' ? state : merged ? 'merged' : 'closed',
    base,
    head: head.sha,
    source,
    login: [`credential.https://${host}.helper`, helper],
    compare: (from) => compare(opened, from, head.sha),
  };
}

function homeOf(remote: Remote, { context: { env } }: Repository) {
  if (!env.GH_REPO) return { host: remote.host, slug: remote.defaultSlug ?? remote.slug };
  const chosen = parseRepositoryName(env.GH_REPO, env.GH_HOST || 'github.com');
  if (chosen) return chosen;
  throw new InputError(`GH_REPO: expected [HOST/]OWNER/NAME, got ${JSON.stringify(env.GH_REPO)}.`);
}

/** GitHub lists 250 commits at most, and may give up on a huge change. */
async function compare({ api, address }: PullApi, base: string, head: string) {
  try {
    const answer = await api.get(`repos/${address.slug}/compare/${base}...${head}`, comparisonSchema);
    const commits = answer.commits.map(({ sha }) => sha);
    return { mergeBase: answer.merge_base_commit.sha, count: answer.ahead_by, commits };
  } catch (error) {
    if (error instanceof ForgeError) return undefined;
    throw error;
  }
}
