import * as z from 'zod/mini';
import { type Context, InputError } from '../../model/context.ts';
import { commitId, hasStatus } from '../api.ts';
import { type PullAddress, parsePullUrl } from './address.ts';
import { openGitHub } from './gh.ts';

// `repo` is null once a fork is deleted, and `user` once an account is.
const side = z.object({ sha: commitId, ref: z.string(), repo: z.nullable(z.object({ full_name: z.string() })) });
const user = z.nullable(z.object({ login: z.string(), type: z.optional(z.string()) }));

const pullSchema = z.object({
  html_url: z.string(),
  state: z.string(),
  merged: z.optional(z.boolean()),
  title: z.string(),
  body: z.nullable(z.string()),
  user: z.optional(user),
  base: side,
  head: side,
  requested_reviewers: z.nullish(z.array(user)),
});

const remarkSchema = z.object({
  id: z.number(),
  node_id: z.string(),
  user,
  body: z.string(),
  html_url: z.string(),
  /** A review has the first, and a comment the second. */
  submitted_at: z.nullish(z.string()),
  created_at: z.optional(z.string()),
  commit_id: z.nullish(z.string()),
});

const reviewSchema = z.extend(remarkSchema, { state: z.string() });

const commentSchema = z.extend(remarkSchema, {
  path: z.string(),
  /** Null once a later commit has changed the line. */
  line: z.nullish(z.number()),
  original_line: z.nullish(z.number()),
  diff_hunk: z.string(),
  pull_request_review_id: z.nullable(z.number()),
  in_reply_to_id: z.nullish(z.number()),
});

/** A review or a comment. */
export type Remark = z.infer<typeof remarkSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type LineComment = z.infer<typeof commentSchema>;
export type PullApi = ReturnType<typeof openPull>;

/** One pull request's part of the API, by its address or URL. */
export function openPull(given: PullAddress | string, context: Context) {
  const address = typeof given === 'string' ? parsePullUrl(given) : given;
  const { host, slug, number } = address;
  const api = openGitHub(host, context);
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
    issueComments: () => api.list(`repos/${slug}/issues/${number}/comments`, remarkSchema),
    rewriteReview: (id: string, body: string) => api.put(`${path}/reviews/${id}`, { body }, reviewSchema),
  };
}
