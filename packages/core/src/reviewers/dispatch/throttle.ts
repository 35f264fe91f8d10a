import pLimit, { type LimitFunction } from 'p-limit';
import type { Candidate } from '../installation/machine.ts';
import type { Turn } from './turn.ts';

/** Shared by the calls of one run: a provider that objects to their rate gets fewer at once. */
export class Throttle {
  readonly #limits = new Map<Candidate, LimitFunction>();
  /** While this grows, a provider that objects is still serving. */
  answered = 0;

  run<T>(candidate: Candidate, takeTurn: () => Promise<Turn<T>>): Promise<Turn<T>> {
    const limit = this.#limits.get(candidate) ?? pLimit(Number.POSITIVE_INFINITY);
    this.#limits.set(candidate, limit);
    return limit(async () => {
      const turn = await takeTurn();
      if (!turn.failure) this.answered++;
      // The calls that are still going are as many as it has accepted.
      if (turn.failure?.outcome === 'rate-limit') limit.concurrency = Math.max(1, limit.activeCount - 1);
      return turn;
    });
  }
}
