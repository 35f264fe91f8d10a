import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '@adv-review/adapters/types';
import type { Context } from '../context.ts';
import type { Attempt } from '../result.ts';
import { type Candidate, type Chain, inTurn } from '../routing/chain.ts';
import { coolDownOf } from '../routing/health.ts';
import { isPassing } from './outcomes.ts';
import { type Success, type Task, type Turn, takeTurn } from './turn.ts';

const RETRY_PAUSE_MS = 500;

export interface Walk<T> {
  attempts: Attempt[];
  /** Undefined when nobody answered. */
  success?: Success<T>;
  failures: Failure[];
}

/** Lets walks that run side by side keep off each other's candidates. */
export interface Seat {
  isFree(candidate: Candidate): boolean;
  take(candidate: Candidate): void;
}

/** Tries a chain until someone answers, and leaves no tool running. Throws only when the context's signal aborts. */
export function walk<T>(chain: Chain, task: Task<T>, context: Context, seat?: Seat): Promise<Walk<T>> {
  const leaving: Promise<unknown>[] = [];
  const turnOf = (candidate: Candidate, othersWait: () => Promise<boolean>) =>
    takeTurn(
      candidate,
      task,
      { authors: chain.identity.authors, othersWait, onLeaving: (gone) => leaving.push(gone) },
      context,
    );
  return takeTurns(chain, turnOf, context, seat).finally(() => Promise.all(leaving));
}

async function takeTurns<T>(
  chain: Chain,
  turnOf: (candidate: Candidate, othersWait: () => Promise<boolean>) => Promise<Turn<T>>,
  context: Context,
  seat?: Seat,
): Promise<Walk<T>> {
  const { env, signal } = context;
  const walked: Walk<T> = { attempts: [], failures: [] };
  const mayPass = new Set<Candidate>();
  const isOver = () => Boolean(walked.success) || walked.failures.filter((f) => f.outcome === 'timeout').length >= 2;

  async function give(candidate: Candidate, othersWait: () => Promise<boolean>) {
    const turn = await turnOf(candidate, othersWait);
    walked.attempts.push(turn.attempt);
    if (turn.failure) walked.failures.push(turn.failure);
    else walked.success = turn;
    if (turn.failure && isPassing(turn.failure)) mayPass.add(candidate);
    else mayPass.delete(candidate);
  }

  const order = inTurn(chain, env);
  async function promisingFrom(start: number, current: Candidate): Promise<boolean> {
    // One that failed lately is still a better bet than one that failed lately and is failing now.
    const desperate = Boolean(coolDownOf(current, env));
    for await (const next of order.from(start)) {
      if (seat?.isFree(next) !== false && (desperate || !coolDownOf(next, env))) return true;
    }
    return false;
  }

  let position = 0;
  for await (const candidate of order) {
    const next = ++position;
    if (seat?.isFree(candidate) === false) continue;
    seat?.take(candidate);
    await give(candidate, () => promisingFrom(next, candidate));
    if (isOver()) return walked;
  }

  if (mayPass.size > 0) {
    const { default: pRetry } = await import('p-retry');
    const stillFailing = new Error('Every reviewer is still failing.');
    const tryAgain = async () => {
      // They have had their patience; these tries are brief.
      for (const candidate of [...mayPass]) if (!isOver()) await give(candidate, async () => true);
      if (!isOver() && mayPass.size > 0) throw stillFailing;
    };
    await sleep(RETRY_PAUSE_MS, undefined, { signal });
    const shouldRetry = ({ error }: { error: Error }) => error === stillFailing;
    await pRetry(tryAgain, { retries: 1, minTimeout: 2 * RETRY_PAUSE_MS, shouldRetry, signal }).catch((error) => {
      if (error !== stillFailing) throw error;
    });
  }
  signal?.throwIfAborted();
  return walked;
}
