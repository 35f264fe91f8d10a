import * as z from 'zod/mini';
import { scorePairs, surestMatches } from '../../findings/match.ts';
import { isGrave } from '../../findings/verdict.ts';
import type { PullAddress } from '../../forges/github/address.ts';
import type { Api } from '../../forges/github/api.ts';
import { type Comment, listComments, listReviews, type Review } from '../../forges/github/pull.ts';
import { hasStatus } from '../../forges/github/refusal.ts';
import type { Finding } from '../../model/result.ts';
import { type Gist, readMarker } from './marker.ts';

export type PostedFinding = Gist & { url: string };

interface Earlier {
  findings: PostedFinding[];
  /** The oldest first. */
  reviews: { outcome?: string; url: string; body: string }[];
}

const account = z.object({ login: z.string() });

/** What this account has posted on the pull request. Anyone can write a marker, so no other account's counts. */
export async function readEarlier(api: Api, address: PullAddress): Promise<Earlier> {
  const [reviews, comments] = await Promise.all([listReviews(api, address), listComments(api, address)]);
  const marked = (posts: (Review | Comment)[]) =>
    posts.flatMap(({ body, user, html_url: url }) => {
      const marker = readMarker(body);
      return marker ? { ...marker, url, body, login: user?.login } : [];
    });
  const all = marked([...comments, ...reviews]);
  const me = all.length > 0 ? await ownLogin(api) : '';
  const ours = all.filter(({ login }) => login === me);
  return {
    findings: ours.flatMap(({ findings, url }) => findings.map((gist) => ({ ...gist, url }))),
    reviews: ours.filter(({ outcome }) => outcome),
  };
}

/** REST will not name the account behind an app's token, such as that of GitHub Actions. */
async function ownLogin(api: Api): Promise<string> {
  try {
    return (await api.get('user', account)).login;
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    const answer = z.object({ data: z.object({ viewer: account }) });
    const { login } = (await api.query('{viewer{login}}', answer)).data.viewer;
    return login.endsWith('[bot]') ? login : `${login}[bot]`;
  }
}

/** Where each finding was posted before. One to one, so that the same mistake on a second line gets its own comment. */
export function postedBefore(findings: Finding[], posted: PostedFinding[]): Map<Finding, string> {
  const identical = findings.flatMap((finding) =>
    posted.filter(({ id }) => id === finding.id).map((before) => [finding, before] as const),
  );
  const alike = surestMatches(scorePairs(findings, posted))
    .map(({ a, b }) => [findings[a], posted[b]] as const)
    // Findings about credentials all read alike.
    .filter(([now, before]) => now?.file === before?.file && (now?.origin !== 'local' || now.quote === before?.quote));
  const urls = new Map<Finding, string>();
  const taken = new Set<string>();
  for (const [now, before] of [...identical, ...alike]) {
    if (!now || !before || urls.has(now) || taken.has(before.id)) continue;
    // A comment that called it safe to ship does not stand for a blocker.
    if (isGrave(now) && !isGrave(before)) continue;
    urls.set(now, before.url);
    taken.add(before.id);
  }
  return urls;
}
