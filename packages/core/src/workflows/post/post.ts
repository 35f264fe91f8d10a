import * as z from 'zod/mini';
import { required, string, toggle } from '../../config/option-kinds.ts';
import { counts } from '../../findings/verdict.ts';
import type { Draft, Limits } from '../../forges/forge.ts';
import { forge } from '../../forges/index.ts';
import { type Context, InputError } from '../../model/context.ts';
import { COPILOT, isSealed, type PullRequest, type Result } from '../../model/result.ts';
import { readMaterial } from '../../store/material.ts';
import { readRun } from '../../store/read.ts';
import { anchorOf, compose, outcomeOf } from './compose.ts';
import { postedBefore, readMarker } from './marker.ts';
import { forPublic } from './public.ts';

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
  reviews: Draft<unknown>[];
  notes: string[];
}

export const postOptions = z.object({
  id: required(string, 'A run of review --pr'),
  dryRun: toggle('Print what would be posted, and post nothing'),
});

/** Publishes a stored run on its pull request, as a review that neither approves nor blocks. */
export async function post({ id, dryRun }: z.infer<typeof postOptions>, context: Context): Promise<Posting> {
  const { result: stored } = readRun(context.env, id);
  const pr = requirePostable(stored);
  const result = await forPublic(stored, context.env);
  const { head, comments } = await forge.listComments(pr, (body) => readMarker(body) !== undefined, context);
  // Anyone can write a marker, so no other account's counts.
  const ours = comments.flatMap(({ url, body, isOurs }) => (isOurs ? { url, ...readMarker(body) } : []));
  const posted = ours.flatMap(({ findings = [], url }) => findings.map((gist) => ({ ...gist, url })));
  const open = result.findings.filter(counts);
  const repeated = postedBefore(open, posted);
  const run = { result, pr, repeated, isOutdated: head !== pr.head };

  const last = ours.findLast(({ outcome }) => outcome);
  const files = readMaterial(context.env, id)?.files ?? [];
  const drafts = (limits: Limits) => compose(run, limits, (finding) => anchorOf(finding, files));
  const { url, reviews, notes } =
    repeated.size === open.length && last?.outcome === outcomeOf(run)
      ? { url: last.url, reviews: [], notes: [] }
      : await forge.publish({ pr, compose: drafts, earlier: comments, dryRun }, context);
  const inline = reviews[0]?.comments.length ?? 0;
  const counted = { inline, inBody: open.length - repeated.size - inline, repeated: repeated.size };
  return { id, pr, posted: !dryRun && reviews.length > 0, url, ...counted, reviews, notes };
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
