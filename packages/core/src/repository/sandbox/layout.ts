import type { Env } from '@adv-review/adapters/types';
import type { Scratch } from '../../system/scratch.ts';
import type { Dependency } from './dependencies.ts';
import type { Visible } from './visible.ts';

/** What one run's files are made of. */
export interface Layout {
  /** The user's repository. */
  root: string;
  checkout: string;
  dependencies: Dependency[];
  visible: Visible;
  /** A folder for this run alone. */
  folder: string;
  /** The part of it that the run may read, which holds what is put in place before the command. */
  staged: string;
  adopt: Scratch['adopt'];
  /** The PATH for what we run ourselves. The repository supplies nothing on it. */
  systemPath: string;
}

/** How to start a program in a sandbox. */
export interface Confinement {
  /** The program and its arguments follow these. */
  args: string[];
  /** Where the top of the copy is, as the run sees it. */
  top: string;
  /** HOME, TMPDIR and LANG. */
  env: Env;
  /** How many processes the run has, where that can be told. `pid` is the one that we started. */
  countProcesses?(pid: number): number;
  /** Ends what the end of the process group has not. */
  endStrays?(): Promise<void>;
}

/** One way to confine a run. It throws an `InputError` where it cannot. */
export type Confine = (layout: Layout, signal: AbortSignal) => Promise<Confinement>;
