import type { Failure, Signal } from '../types.ts';

const MOMENT_MS = 1000;

/** The trouble of a tool that says how long it waits before its next try. */
export function retrying(fault: Failure, delayMs: number): Extract<Signal, { kind: 'trouble' }> {
  const brief = delayMs <= MOMENT_MS;
  // A cool-down ends at `resetAt`, so a tool's own short back-off must not pass for the provider's word.
  const isToldToWait = delayMs > 60_000;
  return { kind: 'trouble', failure: isToldToWait ? { resetAt: Date.now() + delayMs, ...fault } : fault, brief };
}
