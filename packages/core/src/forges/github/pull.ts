import * as z from 'zod/mini';
import { type Context, InputError } from '../../model/context.ts';
import { type PullAddress, parsePullUrl } from './address.ts';
import { hasStatus, openApi } from './api.ts';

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

export type Review = z.infer<typeof reviewSchema>;
export type LineComment = z.infer<typeof commentSchema>;
export type PullApi = ReturnType<typeof openPull>;

/** `source` is the remote's name or the URL that has its commits. */
export type LocatedPull = PullApi & { pull: z.infer<typeof pullSchema>; source: string };

/** One pull request's part of the API, by its address or URL. */
export function openPull(given: PullAddress | string, context: Context) {
  const address = typeof given === 'string' ? parsePullUrl(given) : given;
  const { host, slug, number } = address;
  const api = openApi(host, context);
  const path = `repos/${slug}/pulls/${number}`;
  const missing = `There is no pull request ${number} in ${host}/${slug}, or gh's account cannot see it. For one in another repository, give its URL.`;
  return {
    address,
    api,
    path,
    read: () =>
      api
        .get(path, pullSchema)
        .catch((error) => Promise.reject(hasStatus(error, 404) ? new InputError(missing) : error)),
    /** The oldest first, without the caller's own drafts. */
    reviews: async () => (await api.list(`${path}/reviews`, reviewSchema)).filter(({ state }) => state !== 'PENDING'),
    lineComments: () => api.list(`${path}/comments`, commentSchema),
  };
}
