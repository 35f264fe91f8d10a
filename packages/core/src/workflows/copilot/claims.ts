import { type Fields, toClaim } from '../../findings/claim.ts';
import type { LineComment, Review } from '../../forges/github/pull.ts';
import type { Claim } from '../../model/result.ts';
import type { Overview } from './overview.ts';

/** The account that is asked, and that signs the review. Its inline comments are signed `Copilot`. */
export const COPILOT_LOGIN = 'copilot-pull-request-reviewer[bot]';

export const isCopilots = ({ user }: Review): boolean => user?.login === COPILOT_LOGIN;

/**
 * All that Copilot holds against the commit. Asked again, it does not repeat itself, so its earlier comments count too:
 * those that it lists as open or, without such a list, those whose line has not changed.
 */
export async function claimsOf(review: Review, overview: Overview, reviews: Review[], comments: LineComment[]) {
  const { listed, objection, summary } = overview;
  const earlier = new Set(reviews.filter((each) => isCopilots(each) && each.id < review.id).map(({ id }) => id));
  const threads = comments.filter((comment) => !comment.in_reply_to_id);
  const stated = threads.filter((each) => each.pull_request_review_id === review.id || listed?.has(each.id));
  const standing = listed ? [] : threads.filter((each) => each.line && earlier.has(each.pull_request_review_id ?? 0));

  const fieldsOf = (comment: LineComment): Fields => ({
    severity: /^\[nitpick]/i.test(comment.body) ? 'P3' : '',
    title: /^.{1,200}?(?=\.(?:\s|$))/.exec(comment.body)?.[0],
    ...listed?.get(comment.id),
    file: comment.path,
    line:
      comment.pull_request_review_id === review.id ? comment.original_line : (comment.line ?? comment.original_line),
    // A comment's hunk ends on its line.
    quote: /\n.(.*)$/.exec(comment.diff_hunk.trimEnd())?.[1],
    problem: comment.body,
  });
  const fields = [...[...stated, ...standing].map(fieldsOf), ...overview.unthreaded];
  if (objection && fields.length === 0) fields.push({ title: objection, problem: summary });
  const claims: Claim[] = await Promise.all(fields.map((each) => toClaim(each)));
  return { claims, missing: Math.max(0, overview.announced - stated.length - overview.unthreaded.length) };
}
