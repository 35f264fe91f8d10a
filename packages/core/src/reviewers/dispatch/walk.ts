import { setTimeout as sleep } from 'node:timers/promises';
import type { Env, Failure } from '@adv-review/adapters/types';
import pLimit, { type LimitFunction } from 'p-limit';
import pRetry from 'p-retry';
import type { Context } from '../../model/context.ts';
import type { Answerer, Attempt } from '../../model/result.ts';
import type { Candidate } from '../installation/machine.ts';
import { isPassing } from '../installation/outcomes.ts';
import { type Chain, inTurn } from '../routing/chain.ts';
import { coolDownOf } from '../routing/health.ts';
import { type Success, type Task, type Turn, takeTurn } from './turn.ts';

const RETRY_PAUSE_MS = 500;
const STILL_FAILING = new Error('Every reviewer is still failing.');

export interface Walk<T> {
  attempts: Attempt[];
  /** Undefined when nobody answered. */
  success?: Success<T>;
  failures: Failure[];
}

/** Tries a chain until someone answers, and leaves no tool running. Throws only when the context's signal aborts. */
export async function walk<T>(
  chain: Chain,
  task: Task<T>,
  context: Context,
  { member, throttle = new Throttle() }: { member?: PanelMembership; throttle?: Throttle } = {},
): Promise<Walk<T>> {
  const { env, signal } = context;
  const walked: Walk<T> = { attempts: [], failures: [] };
  const leaving: Promise<unknown>[] = [];
  const worthRetrying = new Map<Candidate, Failure>();
  const isOver = () => Boolean(walked.success) || walked.failures.filter((f) => f.outcome === 'timeout').length >= 2;

  async function give(candidate: Candidate, othersWait: () => Promise<boolean>) {
    const onLeaving = (gone: Promise<unknown>) => leaving.push(gone);
    const watch = { authors: chain.identity.authors, othersWait, onLeaving };
    signal?.throwIfAborted();
    const turn = await throttle.run(candidate, () => takeTurn(candidate, task, watch, context));
    walked.attempts.push(turn.attempt);
    if (turn.failure) walked.failures.push(turn.failure);
    else walked.success = turn;
    const isFirstEmpty = turn.failure?.outcome === 'empty' && !worthRetrying.has(candidate);
    if (turn.failure && (isPassing(turn.failure) || isFirstEmpty)) worthRetrying.set(candidate, turn.failure);
    else worthRetrying.delete(candidate);
    const { secondChoice: id, vendor } = candidate.model;
    if (id && turn.failure?.outcome === 'model') await give({ ...candidate, model: { id, vendor } }, othersWait);
  }

  const order = inTurn(chain, env);
  async function promisingFrom(start: number, current: Candidate): Promise<boolean> {
    // One that failed lately is still a better bet than one that failed lately and is failing now.
    const desperate = Boolean(coolDownOf(current, env));
    for await (const next of order.from(start)) {
      if (member?.isFree(next) !== false && (desperate || !coolDownOf(next, env))) return true;
    }
    return false;
  }

  async function tryAgain() {
    for (const [candidate, { resetAt = 0 }] of [...worthRetrying]) {
      if (isOver()) return;
      await sleep(Math.max(RETRY_PAUSE_MS, resetAt - Date.now()), undefined, { signal });
      // They have had their patience; these tries are brief.
      await give(candidate, async () => true);
    }
    if (!isOver() && worthRetrying.size > 0) throw STILL_FAILING;
  }

  try {
    let position = 0;
    for await (const candidate of order) {
      const next = ++position;
      if (member?.isFree(candidate) === false) continue;
      member?.take(candidate);
      await give(candidate, () => promisingFrom(next, candidate));
      if (isOver()) return walked;
    }
    let answered = throttle.answered;
    // A try does not count while the run's other calls are getting through.
    const shouldConsumeRetry = () => {
      const before = answered;
      answered = throttle.answered;
      return answered === before;
    };
    const shouldRetry = ({ error }: { error: Error }) => error === STILL_FAILING;
    await pRetry(tryAgain, { retries: 1, minTimeout: RETRY_PAUSE_MS, shouldConsumeRetry, shouldRetry, signal });
  } catch (error) {
    if (error !== STILL_FAILING) throw error;
  } finally {
    await Promise.all(leaving);
  }
  signal?.throwIfAborted();
  return walked;
}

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
