// A version names one content of a file: its blob's id, with its mode where that is unusual. It is empty for no file.
import * as z from 'zod/mini';

/** Begins a version whose content is not known. */
export const UNKNOWN_VERSION = 'unknown';

const strings = z.array(z.string());

const fileVersions = z.object({
  path: z.string(),
  from: z.string(),
  to: z.string(),
  /** A digest of the project's rules for it. */
  rules: z.string(),
  isUntracked: z.optional(z.boolean()),
  /** A rename is two files: this one ends, and that one begins. */
  renamedTo: z.optional(z.string()),
  /** What the target's commits made of it. `onBase` where the commit descends from the base. */
  history: z.optional(z.array(z.object({ commit: z.string(), version: z.string(), onBase: z.boolean() }))),
  /** What the commits held that an amend, a squash or a rebase has taken off the branch. */
  formerVersions: z.optional(strings),
});
export type FileVersions = z.infer<typeof fileVersions>;

export const changeSchema = z.object({
  /** The files that a review reads. */
  files: z.array(fileVersions),
  /** Changed too, but skipped or out of scope. */
  unread: strings,
  branch: z.string(),
  formerNames: strings,
  isWholeBranch: z.boolean(),
  /** Where HEAD's reflog stands, if some of the work is not committed. */
  bookmark: z.optional(z.string()),
  /** The bookmarks at which this branch was made of another, taking the uncommitted work along. */
  carriedFrom: strings,
  /** The commit that is reviewed, or that the uncommitted work rests on. */
  head: z.optional(z.string()),
  /** How to look at it again. A document has none. */
  comparison: z.optional(
    z.object({
      base: z.string(),
      to: z.union([z.enum(['working', 'index']), z.object({ treeish: z.string() })]),
      rulesFrom: z.optional(z.string()),
      revision: z.optional(z.string()),
      commits: z.optional(strings),
    }),
  ),
});

/** Exactly which content a target holds, and where it comes from. */
export type Change = z.infer<typeof changeSchema>;
