import * as z from 'zod/mini';
import type { Repository } from '../../git/git.ts';
import { InputError } from '../../model/context.ts';
import { type PullAddress, parsePull, parseRepositoryName, pullPath, sameSlug } from './address.ts';
import { type Api, openApi } from './api.ts';
import { findGh } from './program.ts';
import { hasStatus } from './refusal.ts';
import { type Remote, readRemotes } from './remotes.ts';

export const commitId = z.string().check(z.regex(/^[\da-f]{40,64}$/));

// `repo` is null once a fork is deleted, and `user` once an account is.
const side = z.object({ sha: commitId, ref: z.string(), repo: z.nullable(z.object({ full_name: z.string() })) });
const user = z.nullable(z.object({ login: z.string() }));

const pullSchema = z.object({
  html_url: z.string(),
  state: z.string(),
  merged: z.optional(z.boolean()),
  title: z.string(),
  body: z.nullable(z.string()),
  base: side,
  head: side,
  requested_reviewers: z.nullish(z.array(user)),
});

const reviewSchema = z.object({
  id: z.number(),
  user,
  body: z.string(),
  state: z.string(),
  commit_id: z.nullable(z.string()),
  html_url: z.string(),
});

const commentSchema = z.object({
  id: z.number(),
  user,
  body: z.string(),
  path: z.string(),
  /** Null once a later commit has changed the line. */
  line: z.nullish(z.number()),
  original_line: z.nullish(z.number()),
  diff_hunk: z.string(),
  pull_request_review_id: z.nullable(z.number()),
  in_reply_to_id: z.nullish(z.number()),
  html_url: z.string(),
});

export type Pull = z.infer<typeof pullSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type Comment = z.infer<typeof commentSchema>;

export function readPull(api: Api, address: PullAddress): Promise<Pull> {
  return api.get(pullPath(address), pullSchema).catch((error) => {
    if (!hasStatus(error, 404)) throw error;
    throw new InputError(
      `There is no pull request ${address.number} in ${address.host}/${address.slug}, or gh's account cannot see it. ` +
        'For one in another repository, give its URL.',
    );
  });
}

/** The oldest first, without the caller's own drafts. */
export async function listReviews(api: Api, address: PullAddress): Promise<Review[]> {
  return (await api.list(`${pullPath(address)}/reviews`, reviewSchema)).filter(({ state }) => state !== 'PENDING');
}

export function listComments(api: Api, address: PullAddress): Promise<Comment[]> {
  return api.list(`${pullPath(address)}/comments`, commentSchema);
}

export interface LocatedPull {
  api: Api;
  address: PullAddress;
  pull: Pull;
  /** The remote's name or the URL that has its commits. */
  source: string;
}

/** Finds the pull request that a number or URL means in this clone. One that is foreign to the clone is refused. */
export async function locatePull(given: string | number, repository: Repository): Promise<LocatedPull> {
  const { root, context } = repository;
  const named = parsePull(given);
  findGh(context);
  const remotes = await readRemotes(repository);
  const address = typeof named === 'number' ? { ...homeOf(remotes, repository), number: named } : named;
  const { host, slug, number } = address;
  const foreign = new InputError(
    `Pull request ${number} belongs to ${host}/${slug}, which is no remote of ${root} that gh is logged in to. ` +
      'Run this in a clone of it, or add it with `git remote add`.',
  );
  const onHost = remotes.filter((remote) => remote.host === host);
  if (onHost.length === 0) throw foreign;

  const api = openApi(host, context);
  const pull = await readPull(api, address);
  // A repository that was renamed answers under its old name too.
  const own = onHost.find((remote) => [slug, pull.base.repo?.full_name].some((name) => sameSlug(remote.slug, name)));
  if (own) return { api, address, pull, source: own.name };
  const fork = onHost.find(
    (each) => sameSlug(slug, each.defaultSlug) || sameSlug(each.slug, pull.head.repo?.full_name),
  );
  if (!fork) throw foreign;
  // The fork's URL says how this user reaches the host.
  return { api, address, pull, source: `${fork.url.slice(0, fork.url.lastIndexOf(fork.slug))}${slug}.git` };
}

function homeOf([remote]: Remote[], { root, context: { env } }: Repository) {
  if (!remote) {
    throw new InputError(
      `${root} has no remote on GitHub. Add one; for GitHub Enterprise Server, also run \`gh auth login --hostname HOST\`, or set GH_HOST and GH_ENTERPRISE_TOKEN.`,
    );
  }
  if (!env.GH_REPO) return { host: remote.host, slug: remote.defaultSlug ?? remote.slug };
  const chosen = parseRepositoryName(env.GH_REPO, env.GH_HOST || 'github.com');
  if (chosen) return chosen;
  throw new InputError(`GH_REPO: expected [HOST/]OWNER/NAME, got ${JSON.stringify(env.GH_REPO)}.`);
}
