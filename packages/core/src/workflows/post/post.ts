import * as z from 'zod/mini';
import { required, string, toggle } from '../../config/option-kinds.ts';
import { counts } from '../../findings/verdict.ts';
import type { Comment, Discussion, Listing, Published } from '../../forges/forge.ts';
import { forgeOf } from '../../forges/index.ts';
import { type Context, InputError } from '../../model/context.ts';
import { COPILOT, type Finding, isSealed, type PullRequest, type Result } from '../../model/result.ts';
import { type Material, readMaterial } from '../../store/material.ts';
import { readRun } from '../../store/read.ts';
import { plural } from '../../system/units.ts';
import { composeBodies, composeLineComments, type LineDraft, outcomeOf, type PublicRun } from './compose.ts';
import { postedBefore, readMarker } from './marker.ts';
import { citedPosition } from './positions.ts';
import { forPublic } from './public.ts';
import { findSuggestions } from './suggestions.ts';
import { unheardBlockers } from './unheard.ts';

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
  reviews: Published['reviews'];
  notes: string[];
}

export const postOptions = z.object({
  id: required(string, 'A run of review --pr'),
  dryRun: toggle('Print what would be posted, and post nothing'),
});

/** Publishes a stored run on its pull request, as a review that neither approves nor blocks. */
export async function post({ id, dryRun }: z.infer<typeof postOptions>, context: Context): Promise<Posting> {
  const { result } = readRun(context.env, id);
  const pr = requirePostable(result);
  const discussion = await forgeOf(pr.url).discuss(pr, context);
  const listing = await discussion.listComments(() => false);
  const material = readMaterial(context.env, id);
  return (await publishRun({ result: { ...result, pr }, material, discussion, listing, dryRun }, context)).posting;
}

interface Postable {
  result: Result & { pr: PullRequest };
  material?: Material;
  discussion: Discussion;
  listing: Listing;
  dryRun?: boolean;
  ledger?: {
    /** The room that it needs at the end of the last post. */
    length: number;
    /** The posts that carry one. Of the account's comments, only these are surely ours. */
    carriers: Comment[];
    /** It must be posted, even if a reader learns nothing. */
    hasNews: boolean;
    /** No comment can have raised this finding before, whatever its marker says. */
    isNew(finding: Finding): boolean;
  };
}

/** `last` is the post that has room for the ledger. */
export async function publishRun(
  { material, discussion, listing, dryRun, ledger, ...given }: Postable,
  context: Context,
) {
  const { id, pr } = given.result;
  const { dialect } = forgeOf(pr.url);
  const result = { ...(await forPublic(given.result, context.env, material?.fingerprints)), pr };
  const markers = markersIn(listing.comments);
  const posted = markers.flatMap(({ findings, url }) => findings.map((gist) => ({ ...gist, url })));
  const open = result.findings.filter(counts);
  const repeated = postedBefore(
    open.filter((finding) => !ledger?.isNew(finding)),
    posted,
  );
  const posts = ledger?.carriers ?? listing.comments;
  const later = laterPost(result, listing.head, posts);
  const settled = markers.flatMap((marker) => marker.settled ?? []);
  const unheard =
    ledger || later
      ? []
      : unheardBlockers(
          posted.filter(({ id }) => !settled.includes(id)),
          result,
          material,
          context.env,
        );
  const closed = result.findings.filter((finding) => !counts(finding));
  const run: PublicRun = {
    ...{ result, pr, repeated, unheard, isOutdated: listing.head !== pr.head, isSuperseded: later !== undefined },
    settled: [...postedBefore(closed, posted).values()].map(({ id }) => id),
    versions: ledger && new Map(material?.change?.files.map(({ path, to }) => [path, to])),
  };
  const notes = [
    later && `A later run has posted its verdict, so this one's is left out: ${later}`,
    unheard[0] &&
      `This run did not know of ${plural(unheard.length, 'blocker')} on the pull request, so it is not posted as a pass. See ${unheard[0].url}`,
  ].flatMap((note) => note || []);

  const latest = markersIn(posts).findLast(({ outcome }) => outcome);
  const standing = later ?? (latest?.outcome === outcomeOf(run) ? latest.url : undefined);
  const counted = { id, pr, inline: 0, inBody: 0, repeated: repeated.size };
  if (standing && repeated.size === open.length && !ledger?.hasNews)
    return { posting: { ...counted, posted: false, url: standing, reviews: [], notes } };

  const suggestions = await findSuggestions(result, material, dialect, context);
  const published = await discussion.publish({
    lineComments: composeLineComments(run, dialect, (each) => citedPosition(each, material?.files ?? []), suggestions),
    bodies: (placed) => composeBodies(run, dialect, placed, ledger?.length),
    earlier: listing.comments,
    dryRun,
  });
  const { reviews, posts: made } = published;
  const inline = published.placed.filter((draft: LineDraft) => draft.finding).length;
  const posting: Posting = {
    ...{ ...counted, inline, inBody: open.length - repeated.size - inline },
    ...{ posted: !dryRun, url: made[0]?.url ?? null, reviews, notes: [...notes, ...published.notes] },
  };
  return { posting, last: { id: made.at(-1)?.id ?? '', body: reviews.at(-1)?.body ?? '' } };
}

/** Anyone can write a marker, so no other account's counts. */
const markersIn = (comments: Comment[]) =>
  comments.flatMap(({ url, body, isOurs, commit }) => {
    const marker = isOurs && readMarker(body);
    return marker ? { head: commit, ...marker, url } : [];
  });

/** The URL of a verdict that this run's must not follow. The commit that counts now outranks any clock. */
export function laterPost({ pr, startedAt }: Result, current: string, posts: Comment[]): string | undefined {
  const isOwnCurrent = pr?.head === current;
  return markersIn(posts).findLast(
    ({ outcome, head, at = 0 }) =>
      outcome && ((head === current) === isOwnCurrent ? at > Date.parse(startedAt) : !isOwnCurrent),
  )?.url;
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
