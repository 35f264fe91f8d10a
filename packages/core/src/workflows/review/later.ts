// Reviews that follow the first within one run.
import type { Vendor } from '@adv-review/adapters/types';
import type { Finding } from '../../model/result.ts';
import { planCalls } from '../../review/plan.ts';
import type { Preference } from '../../reviewers/routing/chain.ts';
import { NO_CHANGE, type ReviewJob } from './plan.ts';

export const asLater = (job: ReviewJob, preference: Preference): ReviewJob => ({
  ...job,
  resumes: undefined,
  later: { at: Date.now(), preference },
});

/** Asks about these findings and nothing else. Without `finders`, any partner may answer. */
export function hearingOf(job: ReviewJob, disputed: Finding[], finders?: Vendor[]): ReviewJob {
  const { followup: _followup, ...briefing } = job.plan.briefing;
  const plan = planCalls({
    ...job.plan,
    sent: [NO_CHANGE],
    panel: undefined,
    briefing: { ...briefing, mode: 'delta', isDelta: true, open: disputed, dismissed: [] },
  });
  return asLater({ ...job, plan, files: [] }, { only: finders });
}
