import type { Artifact } from '@adv-review/adapters/types';
import type { Change } from './change.ts';
import type { CommitMessage, Convention, Project } from './project.ts';
import type { Claim, PullRequest, Skipped } from './result.ts';

/** Masked material, ready to pack. Plain data: a background worker gets it as JSON. */
export interface Target extends ReviewerView {
  /** What was compared, in words. */
  label: string;
  /** The same for every round on one branch, PR or file, whatever was amended. Null for piped text. */
  thread: string | null;
  artifact: Artifact;
  change: Change;
  files: TargetFile[];
  skipped: Skipped[];
  /** Changed files of which no reviewer can be shown everything, each with a sentence on why. They rule out SHIP. */
  incomplete?: Skipped[];
  /** The changed files that hold a secret, of which the ledger must keep no copy. */
  maskedFiles: string[];
  /** One for each credential that the change adds. */
  secrets: Claim[];
  /** The author and co-author lines of the commits under review, each with the lines changed by its commit. */
  signatures: Signature[];
  /** The project's files of conventions for the changed folders, from the base of the change. */
  conventions?: Convention[];
  project?: Project;
  /** Of the commits under review, the latest first. */
  messages?: CommitMessage[];
  /** The text of `against`. */
  spec?: string;
  /** A PR's title and description. */
  description?: string;
  pr?: PullRequest;
  notes: string[];
}

interface Signature {
  name: string;
  /** The commit that it is from. */
  commit?: string;
  lines: number;
  /** It wrote all of the material, so the host did not. */
  sole?: boolean;
}

export interface TargetFile {
  path: string;
  /** `whole` is a document or file that is reviewed as it stands, not as a change. */
  change: 'added' | 'modified' | 'deleted' | 'renamed' | 'whole';
  /** Set for a renamed file. */
  oldPath?: string;
  /** What the hunks do not show, such as `renamed from a.ts` or `mode 100644 to 100755`. */
  remark?: string;
  hunks: Hunk[];
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  /** Each begins with `+`, `-` or a space, and has no line end. In a `whole` file each begins with `+`. */
  lines: string[];
}

/** The working folder, a commit or tree object, or the index as it stood: these versions of files on top of `base`. */
export type ReviewedTree =
  | { kind: 'live' }
  | { kind: 'snapshot'; treeish: string }
  | { kind: 'staged'; base: string; changes: { path: string; version: string }[] };

/** What a reviewer may read beside the material. Plain data. */
export interface ReviewerView {
  /** The repository's top folder, or null outside one. */
  root: string | null;
  /** Null where it may read nothing. */
  tree: ReviewedTree | null;
  /** Gives the base, and the commit at which history ends. */
  change?: Pick<Change, 'head' | 'comparison'>;
  /** Files that the material showed to be secret, whatever their names. */
  closedFiles?: string[];
  /** Of the masked values, so that files and the run's other texts can be masked too. */
  fingerprints?: Fingerprints;
  /** Folders of git objects that the repository itself lacks. */
  objectFolders?: string[];
  /** Git's config for the login with which a partial clone fetches. It names a helper, and holds no credential. */
  login?: [string, string][];
}

/** A file as a diff states it. */
export interface DiffFile extends TargetFile {
  oldPath: string;
  oldMode?: string;
  newMode?: string;
  /** Blob ids. Absent for a side that does not exist. */
  oldId?: string;
  newId?: string;
  /** The size of its diff, once that is known. */
  patchBytes?: number;
  /** Text of the change that no reviewer gets, though the file is reviewed. It is searched for credentials. */
  unsent?: Hunk[];
  /** The diff holds no text for it, or none that we can use. */
  binary?: boolean;
  /** The sides whose last line has no line end. */
  unended?: { old?: boolean; new?: boolean };
  /** Why no reviewer gets it. */
  skip?: string;
  /** Git's index lacks it. */
  isUntracked?: boolean;
  /** Its size and times before it was read, for a file that git did not read. */
  stamp?: string;
  /** It is secret for another reason than its name: encrypted, linked to, or a copy. */
  isDisguised?: boolean;
  /** The base's `.reviewignore` says that it needs no review. */
  isExempt?: boolean;
  /** What keeps a reviewer from seeing all that matters, as a sentence that follows the file's name. */
  gap?: string;
  /** How many more lines its hunks announce than they hold. */
  missingLines?: number;
  /** Its hunks are final, and were found to hold no credential. */
  isClean?: boolean;
}

/** Recognises masked values in other texts, without holding them. Plain data, which may be stored. */
export interface Fingerprints {
  salt: string;
  /** `anchor` says where a look is worth it. Very many beginnings share each one. */
  prints: { anchor: number; length: number; hash: string }[];
}

/** The new side of a comparison: the working folder, the index, or a commit or tree object. */
export type NewSide = 'working' | 'index' | { treeish: string };

/** Two states of a repository, and what to say about them. Objects are named by their ids. */
export interface Comparison extends Pick<Target, 'label' | 'description' | 'pr'> {
  /** Takes the place of `label` if some of what is reviewed is in no commit. */
  labelIfUncommitted?: string;
  /** A commit or a tree object. */
  base: string;
  to: NewSide;
  /** Tells this target from the repository's others, whatever is amended: `branch fix`, `pr 12`. */
  thread: string;
  /** The branch that it is on, or whatever else names a line of work. The default is `thread`. */
  branch?: string;
  /** It holds all of that branch's work, so nothing of the branch is in the base. */
  isWholeBranch?: boolean;
  /** The commit that `to` is, or rests on. */
  head?: string | null;
  /** What `to` was named by, where that can come to mean another commit. */
  revision?: string;
  /** Where the project's rules and settings come from, when that is not `base`. */
  rulesFrom?: string;
  /** The tips of the trunks. Whom they leave out today gets nothing, however old the base is. */
  trunks?: { name: string; id: string; isCheckedOut: boolean }[];
  /** The commits under review, as arguments for `git log`. */
  commits?: string[];
  notes?: string[];
  /** With no file to review, it still makes a target, which may hold credentials and skipped files. */
  mayBeEmpty?: boolean;
  /** What to try when nothing differs. */
  advice?: string;
}
