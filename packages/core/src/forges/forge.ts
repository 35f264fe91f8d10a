import type { Repository } from '../git/git.ts';
import type { Context } from '../model/context.ts';
import type { PullRequest } from '../model/result.ts';

/** A service that hosts pull requests. Whatever it refuses is an `InputError`. */
export interface Forge {
  /** Whether a URL has the shape of one of its pull requests. */
  claims(url: string): boolean;
  /** The pull request that a number or URL means in this clone. Undefined for a number, if no remote is on this forge. */
  resolve(given: string | number, clone: Repository): Promise<ResolvedPull | undefined>;
  /** Ends the sentence "DIR has no remote ...". */
  missingRemote: string;
  discuss(pr: PullRequest, context: Context): Promise<Discussion>;
  dialect: Dialect;
}

/** What git needs to know to compare a pull request. */
export interface ResolvedPull {
  /** `pull request`, or the forge's own word for one. */
  noun: string;
  /** As the forge writes it: `acme/shop#7`. */
  name: string;
  host: string;
  number: number;
  url: string;
  description: string;
  state: 'open' | 'merged' | 'closed';
  /** `sha` is where the branch was at the last push. */
  base: { ref: string; sha: string };
  head: string;
  /** The remote's name, or the URL, that has its commits. */
  source: string;
  /** A key and value of git's config, which lend git the forge's login. */
  login: [string, string];
  /** Spares a shallow clone the search for the merge base. `commits` may be fewer than `count`. */
  compare?(base: string): Promise<{ mergeBase: string; count: number; commits: string[] } | undefined>;
}

/** The comments of one pull request. */
export interface Discussion {
  /** Ours, and those whose text `isWanted`. Each kind is oldest first. */
  listComments(isWanted: (body: string) => boolean): Promise<Listing>;
  /** Posts on the commit that was reviewed. */
  publish(publication: Publication): Promise<Published>;
  /** Gives one of our posts another body, and reads it back. */
  rewrite(id: string, body: string): Promise<Comment | undefined>;
  /** Whether an account may push to the repository. */
  mayWrite(account: Account): Promise<boolean>;
}

export interface Listing {
  /** The commit that the pull request is at by now. */
  head: string;
  /** The id of the account that opened it. */
  openedBy?: string;
  comments: Comment[];
}

export interface Account {
  id: string;
  name: string;
  isBot: boolean;
}

export interface Comment {
  id: string;
  url: string;
  body: string;
  /** Undefined once the account is deleted. */
  author?: Account;
  /** The account that posts for us wrote it. */
  isOurs: boolean;
  /** It is of the kind that `publish` makes of a body. */
  isPost: boolean;
  /** It sits on a line of the diff. */
  isOnLine: boolean;
  /** In epoch milliseconds. */
  createdAt: number;
  /** Who edited it last, if anyone did. */
  editedBy?: 'author' | 'another';
  /** The commit that it is about, where the forge keeps that. */
  commit?: string;
}

export interface Publication {
  lineComments: LineComment[];
  /** The posts on the whole, given the line comments that the forge takes. They hold the findings of the others. */
  bodies(placed: LineComment[]): string[];
  /** The comments from before, so that none is taken for a post whose answer was lost. */
  earlier: Comment[];
  dryRun?: boolean;
}

export interface Published {
  /** One for each body. Empty for a dry run. */
  posts: { id: string; url: string }[];
  placed: LineComment[];
  /** What was sent or would be, in the forge's own fields. */
  reviews: { body: string; comments: { path: string; line: number; body: string }[] }[];
  notes: string[];
}

/** A line of the diff. An unchanged one has both numbers. */
export interface Position {
  path: string;
  oldPath: string;
  oldLine?: number;
  newLine?: number;
}

export interface LineComment extends Position {
  body: string;
  /** For a suggestion that replaces the new lines from this one to `newLine`. */
  firstLine?: number;
}

/** What a forge takes in a comment, and what it makes of it. */
export interface Dialect {
  bodyLength: number;
  lineComments: number;
  /** The language of a suggestion's fence, given how many lines above its own it also replaces. */
  suggestion(linesAbove: number): string;
  /** The characters that begin a reference here and not on GitHub. A backslash stops them. */
  references?: RegExp;
  /** The start of a line that the forge would run as a command. A space stops it. */
  commands?: RegExp;
}
