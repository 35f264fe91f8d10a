import type { Seat } from '../dispatch/walk.ts';
import type { Attempt } from '../result.ts';
import type { Candidate, Chain } from '../routing/chain.ts';
import type { AskJob } from './consult.ts';

const billOf = ({ reviewer, model, machine }: Candidate) => reviewer.billing(model, machine);
const isMetered = (candidate: Candidate) => /per.token/.test(billOf(candidate));

/** Once a subscription has failed, a search goes on a pay-per-token key only if the user chose that. */
export function sparingKeys({ manner, settings }: AskJob, chain: Chain): Seat | undefined {
  if (!manner.search || settings.with) return undefined;
  let subscriptionTried = false;
  return {
    isFree(candidate) {
      const { reviewer, machine } = candidate;
      if (!subscriptionTried || !isMetered(candidate) || machine.settings.billing === 'key') return true;
      const reason = `a search moves from a subscription to a paid key only with \`--with ${reviewer.name}\``;
      if (!chain.skipped.some((skip) => skip.reason === reason)) chain.skipped.push({ reviewer, reason });
      return false;
    },
    take(candidate) {
      subscriptionTried ||= !isMetered(candidate);
    },
  };
}

/** Names a paid key that the user may not have expected to spend. */
export function billingNotes({ manner }: AskJob, attempts: Attempt[], candidate: Candidate): string[] {
  const fellBack = attempts.some(({ outcome }) => outcome !== 'ok');
  return (manner.search || fellBack) && isMetered(candidate) ? [`Billed to: ${billOf(candidate)}.`] : [];
}
