import type { SharedOptions } from '../../config/options.ts';
import type { Severity } from '../../model/result.ts';
import type { TargetOptions } from '../../model/target.ts';

export interface ReviewOptions extends SharedOptions, TargetOptions {
  /** What to weigh most. */
  focus?: string;
  stance?: 'adversarial' | 'standard';
  /** Refuse a review that needs more model calls than this. The default is 16. */
  maxCalls?: number;
  /** Kept with the run, for the exit code of `result` and `cross-validate`. */
  failOn?: Severity | 'never';
  /** Ask again, even if this very review is stored. */
  fresh?: boolean;
  /** Return at once, with the status `running` and an id to wait for. */
  background?: boolean;
  /** Hide the partner's review until `crossValidate` has the host's. */
  blind?: boolean;
  /** How many vendors review at once. */
  panel?: number | 'all';
  /** What was fixed or is intended. Continues the last round, with only what changed. */
  followup?: string;
  /** Opens a new conversation that carries the findings so far. */
  restart?: boolean;
}
