import { reviewerOfHost } from '@adv-review/adapters';
import type { Env, Reviewer } from '@adv-review/adapters/types';
import { PREFIX, type Settings } from '../../config/settings.ts';
import { type Attempt, isNotInstalled } from '../../model/result.ts';
import { RULES, untried } from '../installation/outcomes.ts';
import type { Chain } from '../routing/chain.ts';
import { oneSubscriptionAdvice } from '../routing/one-subscription.ts';
import { whyToolExcluded } from '../routing/without.ts';

/** How a run ends that nobody answered: who failed, who was not there, and what the user can do. */
export function degraded(attempts: Attempt[], { skipped, identity }: Chain, settings: Settings, env: Env) {
  const absent = skipped.flatMap(({ reviewer, reason, outcome, fix }) =>
    outcome
      ? untried(reviewer.name, outcome, `${reviewer.label}: ${reason}.`, fix ?? RULES[outcome].fix(reviewer))
      : [],
  );
  const all = [...attempts, ...absent];
  const own = skipped.find(({ isAuthor }) => isAuthor)?.reviewer ?? reviewerOfHost(identity.host);
  const isAllowed = (tool: Reviewer) => !whyToolExcluded(tool, settings);
  const isOffered = own && !all.some(({ reviewer }) => reviewer === own.name) && !settings.with && isAllowed(own);
  const advice = settings.forceDegraded
    ? [`No reviewer was asked, because ${PREFIX}FORCE_DEGRADED is set.`]
    : !isOffered
      ? []
      : all.every(isNotInstalled)
        ? oneSubscriptionAdvice(own, env, isAllowed)
        : [`Meanwhile, \`--with ${own.name}\` gets a second look from the same vendor, marked as not independent.`];
  const passedOver = skipped.flatMap(({ reviewer, reason, outcome, isAuthor }) =>
    outcome || (isOffered && isAuthor && reviewer === own) ? [] : `Passed over ${reviewer.name}: ${reason}.`,
  );
  return { status: 'degraded' as const, attempts: all, notes: [...advice, ...passedOver] };
}
