import { failure } from '@adv-review/adapters/common/failures';
import type { Ending, Failure, Signal } from '@adv-review/adapters/types';
import { isPassing } from '../installation/outcomes.ts';

const PATIENCE_MS = 60_000;
// No amount of waiting cures a wrong key or a spent quota.
const PATIENCE_WITH_LASTING_FAULT_MS = 3000;
const REPEATED = 3;
const CONVERSATION_SAVE_MS = 1500;

export interface Supervision {
  timeoutMs: number;
  /** The tool needs a moment after its answer to save the conversation. */
  keepsConversation: boolean;
  /** Whether to leave early on trouble. It is asked only then, since the answer may cost a probe. */
  othersWait(): Promise<boolean>;
  onActivity(doing: string): void;
  onFailure?(fault: Failure): void;
  signal?: AbortSignal;
}

export type Supervisor = ReturnType<typeof supervise>;

/**
 * Watches a call's signals and the clock, and decides when the call is over. Only the deadline ends a silent call:
 * after a retry that worked, a tool may say nothing for as long as its model thinks.
 */
export function supervise({ timeoutMs, keepsConversation, othersWait, onActivity, onFailure, signal }: Supervision) {
  const controller = new AbortController();
  const stop = () => controller.abort();
  let ending: Ending | undefined;
  let trouble: Failure | undefined;
  let hasWorked = false;
  let hasRetried = false;
  /** When each fault came, since the model last produced something. */
  let faultTimes: number[] = [];
  let linger: NodeJS.Timeout | undefined;

  function end(how: Ending | undefined) {
    if (ending || !how || controller.signal.aborted) return;
    ending = how;
    if (how.kind === 'failure') onFailure?.(how);
    if (how.kind === 'answer' && keepsConversation) linger = setTimeout(stop, CONVERSATION_SAVE_MS);
    else stop();
  }

  function onTrouble(fault: Failure, brief = false) {
    const now = Date.now();
    trouble = fault;
    faultTimes.push(now);
    onActivity(`retrying (${fault.outcome})`);
    const patience = isPassing(fault) ? PATIENCE_MS : PATIENCE_WITH_LASTING_FAULT_MS;
    const persists = faultTimes.length >= REPEATED && now - Math.min(...faultTimes) >= patience;
    if (persists || (fault.resetAt ?? 0) > now + PATIENCE_MS) return end(fault);
    const isForgiven = hasWorked || (brief && !hasRetried);
    hasRetried = true;
    // `trouble` is read again, since the tool may have recovered in the meantime.
    if (!isForgiven) othersWait().then((waiting) => waiting && end(trouble), stop);
  }

  function onSignal(next: Exclude<Signal, { kind: 'ready' | 'calls' }> | undefined) {
    if (!next || ending || controller.signal.aborted) return;
    if (next.kind === 'trouble') return onTrouble(next.failure, next.brief);
    if (next.kind !== 'activity') return end(next);
    onActivity(next.doing);
    if (!next.working) return;
    hasWorked ||= Boolean(next.step);
    trouble = undefined;
    faultTimes = [];
  }

  function expire() {
    const isStillFailing = Date.now() - (faultTimes.at(-1) ?? 0) < PATIENCE_MS;
    end(isStillFailing ? trouble : failure('timeout', `No answer within ${timeoutMs / 1000} s.`));
  }
  const deadline = timeoutMs > 0 ? setTimeout(expire, timeoutMs) : undefined;
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();

  return {
    stop: controller.signal,
    onSignal,
    /** Stops the clocks. Undefined when the tool ended by itself without a terminal event. */
    close(): Ending | undefined {
      stop();
      for (const timer of [deadline, linger]) clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      return ending;
    },
  };
}
