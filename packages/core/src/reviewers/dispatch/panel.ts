import type { Env, Vendor } from '@adv-review/adapters/types';
import { type Candidate, type Chain, inTurn } from '../routing/chain.ts';
import type { Seat } from './walk.ts';

export interface PanelSeat extends Seat {
  /** Who it begins with. */
  first: Candidate;
}

/** A seat for each of the first `size` vendors. A member that fails moves on to a vendor that no other has. */
export async function seatPanel(size: number | 'all', chain: Chain, env: Env): Promise<PanelSeat[]> {
  const holders = new Map<Vendor, PanelSeat>();
  const seats: PanelSeat[] = [];
  for await (const first of inTurn(chain, env)) {
    if (holders.has(first.model.vendor)) continue;
    const seat: PanelSeat = {
      first,
      isFree: ({ model }) => (holders.get(model.vendor) ?? seat) === seat,
      take: ({ model }) => holders.set(model.vendor, seat),
    };
    seat.take(first);
    if (seats.push(seat) === size) break;
  }
  return seats;
}
