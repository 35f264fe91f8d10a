import type { Env } from '@adv-review/adapters/types';
import type { ErrorCode, Result } from './result.ts';

/** Where a call runs. The library reads nothing else from the process that hosts it. */
export interface Context {
  env: Env;
  cwd: string;
  signal?: AbortSignal;
  /** The name that an MCP client gave, when the call comes from one. */
  client?: string;
  /** A background run's place in the queue: null when that is full, and absent for a caller that does not queue. */
  ticket?: string | null;
  /** The id that the run is to have, for a caller that must be able to name it before it has begun. */
  runId?: string;
  onProgress?: (progress: Progress) => void;
}

export type Progress =
  /** Before the first call. */
  | { kind: 'planned'; target: string; calls: number; tokens: number }
  /** `lane` tells concurrent calls apart, such as `part 2/4`; it is empty when there is only one. */
  | { kind: 'started'; lane: string; reviewer: string; model: string | null }
  | { kind: 'activity'; lane: string; doing: string }
  | { kind: 'ended'; lane: string; reviewer: string; outcome: string; message?: string; ms: number }
  | { kind: 'note'; text: string };

/**
 * The user's request cannot be carried out. The message is one line that names the cause and what to do, and calls an
 * option by its flag. Where what to do depends on the front end, it gives the cause alone, with a code and facts.
 */
export class InputError extends Error {
  override name = 'InputError';
  readonly code?: ErrorCode;
  readonly facts?: Result['errorFacts'];
  /** What had been found out by then, for the failed result. */
  known?: Partial<Result>;

  constructor(message: string, code?: ErrorCode, facts?: Result['errorFacts']) {
    super(message);
    this.code = code;
    this.facts = facts;
  }
}

/** The context, cut off at a deadline too. */
export function withDeadline(context: Context, deadline: AbortSignal): Context & { signal: AbortSignal } {
  return { ...context, signal: AbortSignal.any(context.signal ? [deadline, context.signal] : [deadline]) };
}
