import type { Env } from '@adv-review/adapters/types';
import type { Answerer } from '../../model/result.ts';
import type { Candidate } from '../installation/machine.ts';
import { type Chain, inTurn } from '../routing/chain.ts';

/** Keeps the members of a panel off each other's vendors. */
export interface PanelMembership {
  isFree(candidate: Candidate): boolean;
  take(candidate: Candidate): void;
}

/** The first candidate of each of the first `size` vendors. */
export async function choosePanel(size: number | 'all', chain: Chain, env: Env): Promise<Candidate[]> {
  const members: Candidate[] = [];
  for await (const candidate of inTurn(chain, env)) {
    if (members.some(({ model }) => model.vendor === candidate.model.vendor)) continue;
    if (members.push(candidate) === size) break;
  }
  return members;
}

/** Each member holds the vendor that it begins with. One that fails moves on to a vendor that no other has. */
export function shareVendors(panel: Answerer[]): PanelMembership[] {
  const holders = new Map(panel.map(({ vendor }, member) => [vendor, member]));
  return panel.map((_, member) => ({
    isFree: ({ model }) => (holders.get(model.vendor) ?? member) === member,
    take: ({ model }) => holders.set(model.vendor, member),
  }));
}
