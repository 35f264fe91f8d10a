import { reviewers } from '@adv-review/adapters';
import type { Env, Reviewer } from '@adv-review/adapters/types';
import { configFile } from '../../system/folders.ts';

/** What someone can do whose only reviewer is of the author's vendor. `isOffered` leaves out what they have ruled out. */
export function oneSubscriptionAdvice(own: Reviewer, env: Env, isOffered: (tool: Reviewer) => boolean): string[] {
  const wide = reviewers.filter((tool) => tool.hasManyVendors && isOffered(tool)).map(({ label }) => label);
  return [
    `With one subscription, you can let ${own.label} review its own vendor's work: put \`{"with": "${own.name}"}\` in \`${configFile(env)}\`. Then \`check\` and the gates accept that, marked as not independent. To try it once, add \`--with ${own.name}\`.`,
    ...(wide.length > 0 ? [`One login to ${wide.reverse().join(' or ')} can reach other vendors' models.`] : []),
  ];
}
