import { reviewerOfHost } from '@adv-review/adapters';
import { PREFIX, type Settings } from '../../config/settings.ts';
import type { Attempt } from '../../model/result.ts';
import { RULES, untried } from '../installation/outcomes.ts';
import type { Chain } from '../routing/chain.ts';
import { whyToolExcluded } from '../routing/without.ts';

/** How a run ends that nobody answered: who failed, who was not there, and what the user can do. */
export function degraded(attempts: Attempt[], { skipped, identity }: Chain, settings: Settings) {
  const absent = skipped.flatMap(({ reviewer, reason, outcome, fix }) =>
    outcome
      ? untried(reviewer.name, outcome, `${reviewer.label}: ${reason}.`, fix ?? RULES[outcome].fix(reviewer))
      : [],
  );
  const passedOver = skipped.flatMap(({ reviewer, reason, outcome }) =>
    outcome ? [] : `Passed over ${reviewer.name}: ${reason}.`,
  );
  const own = skipped.find(({ isAuthor }) => isAuthor)?.reviewer ?? reviewerOfHost(identity.host);
  const tried = [...attempts, ...absent].some(({ reviewer }) => reviewer === own?.name);
  const advice = settings.forceDegraded
    ? [`No reviewer was asked, because ${PREFIX}FORCE_DEGRADED is set.`]
    : own && !tried && !settings.with && !whyToolExcluded(own, settings)
      ? [
          `With only one subscription, \`--with ${own.name}\` gets a second look from the same vendor. It is reported as not independent.`,
        ]
      : [];
  return { status: 'degraded' as const, attempts: [...attempts, ...absent], notes: [...passedOver, ...advice] };
}
