// What a repository says of its own reviews. All of it is plain data.
import type { Artifact } from '@adv-review/adapters/types';
import type { Severity } from './result.ts';

export const PROJECT_FILE = '.adv-review.json';
export const IGNORE_FILE = '.reviewignore';
/** In the order that a reviewer gets them. */
export const CONVENTION_FILES = ['REVIEW.md', 'AGENTS.md', 'CLAUDE.md'];
export const STANCES = ['adversarial', 'standard'] as const;

export type Authors = string[] | Partial<Record<Artifact, string[]>>;

export interface ProjectKeys {
  base?: string;
  failOn?: Severity;
  stance?: (typeof STANCES)[number];
  author?: Authors;
  without?: string[];
}

/** A reviewer or vendor that gets nothing, and the flag, variable or file that says so. */
export interface Exclusion {
  name: string;
  source: string;
}

/** What `.adv-review.json` says of one piece of work. */
export interface Project {
  keys: Omit<ProjectKeys, 'without'>;
  /** The version of the file that `keys` are from, in words. */
  source: string;
  /** From every version that has a say. */
  without: Exclusion[];
  /** The work changes the file. */
  isEdited?: boolean;
  /** Why no work may be judged under it. */
  fault?: string;
  notes: string[];
}

/** One file of conventions, as the base has it. */
export interface Convention {
  path: string;
  /** The files under it are those that it applies to. It is empty for the top, and otherwise ends in a slash. */
  folder: string;
  /** The new paths of the files that the change moves out of the folder. */
  movedOut: string[];
  text: string;
}

export interface CommitMessage {
  commit: string;
  text: string;
}
