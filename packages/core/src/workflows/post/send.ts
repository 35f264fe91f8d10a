import * as z from 'zod/mini';
import { type PullAddress, pullPath } from '../../forges/github/address.ts';
import type { Api } from '../../forges/github/api.ts';
import { hasStatus } from '../../forges/github/refusal.ts';
import { InputError } from '../../model/context.ts';
import type { ReviewRequest } from './compose.ts';
import { readEarlier } from './earlier.ts';

const createdSchema = z.object({ html_url: z.string() });

const markerLine = (body: string) => /.*/.exec(body)?.[0];

/** Creates a review and returns its URL. `known` are the URLs of this account's reviews so far. */
export async function sendReview(api: Api, address: PullAddress, review: ReviewRequest, known: string[]) {
  const readBack = async () => {
    const { reviews } = await readEarlier(api, address);
    const made = reviews.find(({ url, body }) => !known.includes(url) && markerLine(body) === markerLine(review.body));
    return made && { html_url: made.url };
  };
  const created = await api.create(`${pullPath(address)}/reviews`, review, createdSchema, readBack).catch((error) => {
    if (!hasStatus(error, 422) || !/pending review/i.test(error.message)) throw error;
    throw new InputError(
      `You have a pending review on pull request ${address.number}, and GitHub takes no other until it is gone. ` +
        'Submit or discard it there, and post again.',
    );
  });
  return created.html_url;
}

/** Whether a review might be accepted without its inline comments. GitHub does not say which one it refuses. */
export function blamesComments(error: unknown): boolean {
  if (!hasStatus(error, 422)) return false;
  const { reasons = [] } = error.facts;
  return reasons.length === 0 || /line|path|position|side|diff|hunk|thread|comment|body/i.test(reasons.join());
}
