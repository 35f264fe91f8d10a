import type { SharedOptions } from '../../config/options.ts';
import type { Settings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';

export interface RunContext extends Context {
  runId: string;
}

/** How a run ended, and whatever of its result was not known beforehand. Its notes add to the earlier ones. */
export type Outcome = Partial<Result> & Pick<Result, 'status'>;

export interface Prepared<Job> {
  /** Plain data: a background worker gets it as JSON. */
  job: Job;
  /** What the run is about, which its result says however it ends. */
  facts: Partial<Result>;
  /** It needs no model, so it need not wait for its turn. */
  isInstant?: boolean;
}

/** Something that a user has a model do. `jobs/start.ts` runs each in the same way. */
export interface Workflow<Options extends SharedOptions, Job> {
  /** Settles every question about the caller, which a worker can no longer ask. Throws on bad input. */
  prepare(options: Options, settings: Settings, context: RunContext): Promise<Prepared<Job>>;
  perform(job: Job, context: RunContext): Promise<Outcome>;
  /** What the host should do when no model can be reached. */
  unansweredBrief(settings: Settings): string;
}
