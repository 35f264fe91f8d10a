import type { Attempt } from '../../model/result.ts';
import type { Candidate, Chain } from '../../reviewers/routing/chain.ts';
import { LazyList } from '../../system/lazy-list.ts';

const billOf = ({ reviewer, model, machine }: Candidate) => reviewer.billing(model, machine);
const isMetered = (candidate: Candidate) => billOf(candidate).kind === 'key';
const isSubscription = (candidate: Candidate) => billOf(candidate).kind === 'plan';

/** The chain without the pay-per-token keys that would be reached only because a subscription has failed. */
export function sparingKeys(chain: Chain): Chain {
  async function* spared() {
    let afterSubscription = false;
    for await (const candidate of chain.candidates) {
      const { reviewer, machine } = candidate;
      if (afterSubscription && isMetered(candidate) && machine.settings.billing !== 'key') {
        const reason = `a search moves from a subscription to a paid key only with \`--with ${reviewer.name}\``;
        if (!chain.skipped.some((skip) => skip.reason === reason)) chain.skipped.push({ reviewer, reason });
      } else {
        afterSubscription ||= isSubscription(candidate);
        yield candidate;
      }
    }
  }
  return { ...chain, candidates: new LazyList(spared()) };
}

/** Names a paid key that the user may not have expected to spend. */
export function billingNotes(candidate: Candidate, attempts: Attempt[], searched: boolean): string[] {
  const fellBack = attempts.some(({ outcome }) => outcome !== 'ok');
  return (searched || fellBack) && isMetered(candidate) ? [`Billed to: ${billOf(candidate).text}.`] : [];
}
