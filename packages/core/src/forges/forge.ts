import type { Repository } from '../git/git.ts';
import type { Context } from '../model/context.ts';
import type { PullRequest } from '../model/result.ts';
import type { Comparison } from '../model/target.ts';

/** A service that hosts pull requests. Whatever it refuses is an `InputError`. */
export interface Forge {
  /** Fetches the pull request that a number or URL means in this clone. The user's checkout plays no part. */
  resolve(clone: Repository, given: string | number): Promise<{ repository: Repository; comparison: Comparison }>;
  /** The comments whose text `isWanted`, each kind oldest first, and the commit that the pull request is at by now. */
  listComments(pr: PullRequest, isWanted: TextTest, context: Context): Promise<{ head: string; comments: Comment[] }>;
  /** Posts on the commit that was reviewed. `reviews` is what was sent or would be, in the forge's own fields. */
  publish(
    publication: Publication,
    context: Context,
  ): Promise<{ url: string | null; reviews: Draft<unknown>[]; notes: string[] }>;
}

export type TextTest = (body: string) => boolean;

export interface Comment {
  url: string;
  body: string;
  /** The account that posts for us wrote it. */
  isOurs: boolean;
}

export interface Publication {
  pr: PullRequest;
  /** Called again, with no room for line comments, if those are refused. */
  compose(limits: Limits): Draft[];
  /** The comments from before, so that none is taken for a post whose answer was lost. */
  earlier: Comment[];
  dryRun?: boolean;
}

export interface Limits {
  bodyLength: number;
  lineComments: number;
}

/** A comment on the whole, with those on lines of the diff. */
export interface Draft<Side = 'old' | 'new'> {
  body: string;
  comments: { path: string; line: number; side: Side; body: string }[];
}
