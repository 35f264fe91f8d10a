import { counts } from '../../findings/verdict.ts';
import { parsePullUrl } from '../../forges/github/address.ts';
import { openApi } from '../../forges/github/api.ts';
import { readPull } from '../../forges/github/pull.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { PullRequest, Result } from '../../model/result.ts';
import { COPILOT, isSealed } from '../../model/result.ts';
import { readMaterial } from '../../store/material.ts';
import { readRun } from '../../store/read.ts';
import { anchorOf } from './anchor.ts';
import { compose, outcomeOf, type Publication, type ReviewRequest } from './compose.ts';
import { postedBefore, readEarlier } from './earlier.ts';
import { forPublic } from './public.ts';
import { blamesComments, sendReview } from './send.ts';

export interface Posting {
  id: string;
  pr: PullRequest;
  /** False for a dry run, and when the pull request already says all of it. */
  posted: boolean;
  /** The review: this one, or the earlier one that made it needless. Null for a dry run that would post. */
  url: string | null;
  /** How many open findings went on their lines, went in the body, and were there already. */
  inline: number;
  inBody: number;
  repeated: number;
  /** What was sent, or would be. */
  reviews: ReviewRequest[];
  notes: string[];
}

/** Publishes a stored run on its pull request, as a review that neither approves nor blocks. */
export async function post({ id, dryRun }: { id: string; dryRun?: boolean }, context: Context): Promise<Posting> {
  const { result: stored } = readRun(context.env, id);
  const pr = requirePostable(stored);
  const address = parsePullUrl(pr.url);
  const api = openApi(address.host, context);
  const [pull, result] = await Promise.all([readPull(api, address), forPublic(stored, context.env)]);
  const earlier = await readEarlier(api, address);
  const open = result.findings.filter(counts);
  const repeated = postedBefore(open, earlier.findings);
  const publication: Publication = { result, pr, repeated, isOutdated: pull.head.sha !== pr.head };
  const report = (reviews: ReviewRequest[], url: string | null, notes: string[] = []): Posting => {
    const inline = reviews[0]?.comments.length ?? 0;
    const counted = { inline, inBody: open.length - repeated.size - inline, repeated: repeated.size };
    return { id, pr, posted: !dryRun && reviews.length > 0, url, ...counted, reviews, notes };
  };
  const last = earlier.reviews.at(-1);
  if (repeated.size === open.length && last?.outcome === outcomeOf(publication)) return report([], last.url);

  const files = readMaterial(context.env, id)?.files ?? [];
  let reviews = compose(publication, (finding) => anchorOf(finding, files));
  if (dryRun) return report(reviews, null);
  const known = earlier.reviews.map(({ url }) => url);
  const urls: string[] = [];
  const notes: string[] = [];
  const sendAll = async () => {
    for (const review of reviews) urls.push(await sendReview(api, address, review, [...known, ...urls]));
  };
  await sendAll().catch((error) => {
    if (urls.length > 0 || !reviews[0]?.comments.length || !blamesComments(error)) throw error;
    notes.push(`Every finding is in the body, since the inline comments were refused. ${error.message}`);
    reviews = compose(publication, () => undefined);
    return sendAll();
  });
  return report(reviews, urls[0] ?? null, notes);
}

function requirePostable(result: Result): PullRequest {
  const { id, pr, status } = result;
  const refuse = (why: string) => new InputError(`Run ${id} ${why}`);
  if (result.kind !== 'review' || !pr)
    throw refuse('is not a review of a pull request. Make one with `review --pr N`.');
  if (isSealed(result)) throw refuse(`is sealed. File your own findings first: adv-review cross-validate ${id} FILE`);
  if (status === 'running') throw refuse(`is still running. Wait for it: adv-review result ${id} --wait 5m`);
  if (status === 'failed' || status === 'cancelled') throw refuse(`has no review to post: its status is ${status}.`);
  if (result.attempts.some(({ reviewer }) => reviewer === COPILOT)) {
    throw refuse("is Copilot's, and whatever Copilot said is on the pull request already.");
  }
  return pr;
}
