import * as z from 'zod/mini';
import { type Context, InputError } from '../../model/context.ts';
import type { PullRequest } from '../../model/result.ts';
import type { Comment, Draft, Limits, Publication, TextTest } from '../forge.ts';
import { hasStatus } from './api.ts';
import { openPull, type PullApi } from './pull.ts';

/** A body may have 65,536 characters. Many more comments make GitHub time out, or trip its limit on creating content. */
export const LIMITS: Limits = { bodyLength: 65_000, lineComments: 30 };
const SIDES = { old: 'LEFT', new: 'RIGHT' };

const account = z.object({ login: z.string() });
const createdSchema = z.object({ html_url: z.string() });

export async function listComments(pr: PullRequest, isWanted: TextTest, context: Context) {
  const pull = openPull(pr.url, context);
  return { head: (await pull.read()).head.sha, comments: await readComments(pull, isWanted) };
}

async function readComments(pull: PullApi, isWanted: TextTest): Promise<Comment[]> {
  const wanted = (await Promise.all([pull.lineComments(), pull.reviews()])).flat().filter(({ body }) => isWanted(body));
  const me = wanted.length > 0 && (await ownLogin(pull));
  return wanted.map(({ html_url: url, body, user }) => ({ url, body, isOurs: user?.login === me }));
}

/** REST will not name the account behind an app's token, such as that of GitHub Actions. */
async function ownLogin({ api }: PullApi): Promise<string> {
  try {
    return (await api.get('user', account)).login;
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    const answer = z.object({ data: z.object({ viewer: account }) });
    const { login } = (await api.query('{viewer{login}}', answer)).data.viewer;
    return login.endsWith('[bot]') ? login : `${login}[bot]`;
  }
}

/** Each draft becomes a review that neither approves nor blocks. */
export async function publish({ pr, compose, earlier, dryRun }: Publication, context: Context) {
  const pull = openPull(pr.url, context);
  const urls: string[] = [];
  const sendAll = async (drafts: Draft[], ...notes: string[]) => {
    const reviews = drafts.map(({ body, comments }) => ({
      commit_id: pr.head,
      event: 'COMMENT',
      body,
      comments: comments.map((comment) => ({ ...comment, side: SIDES[comment.side] })),
    }));
    const known = earlier.map(({ url }) => url);
    if (!dryRun) for (const review of reviews) urls.push(await sendReview(pull, review, [...known, ...urls]));
    return { url: urls[0] ?? null, reviews, notes };
  };
  const drafts = compose(LIMITS);
  return sendAll(drafts).catch((error) => {
    if (urls.length > 0 || !drafts[0]?.comments.length || !blamesComments(error)) throw error;
    const note = `Every finding is in the body, since the inline comments were refused. ${error.message}`;
    return sendAll(compose({ ...LIMITS, lineComments: 0 }), note);
  });
}

const firstLine = (body: string) => /.*/.exec(body)?.[0];

/** Creates a review and returns its URL. One that is `known` is not the new one, however alike they are. */
async function sendReview(pull: PullApi, review: { body: string }, known: string[]): Promise<string> {
  const readBack = async () => {
    const alike = await readComments(pull, (body) => firstLine(body) === firstLine(review.body));
    const made = alike.find(({ url, isOurs }) => isOurs && !known.includes(url));
    return made && { html_url: made.url };
  };
  const created = await pull.api.create(`${pull.path}/reviews`, review, createdSchema, readBack).catch((error) => {
    if (!hasStatus(error, 422) || !/pending review/i.test(error.message)) throw error;
    throw new InputError(
      `You have a pending review on pull request ${pull.address.number}, and GitHub takes no other until it is gone. Submit or discard it there, and post again.`,
    );
  });
  return created.html_url;
}

/** Whether a review might be accepted without its inline comments. GitHub does not say which one it refuses. */
function blamesComments(error: unknown): boolean {
  return (
    hasStatus(error, 422) && /^$|line|path|position|side|diff|hunk|thread|comment|body/i.test(error.reasons.join())
  );
}
