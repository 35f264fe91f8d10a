import { UNKNOWN_VENDOR } from '@adv-review/adapters/common/vendors';
import type { Failure, FailureKind, Reviewer } from '@adv-review/adapters/types';
import type { Attempt } from '../../model/result.ts';

const MINUTE = 60_000;

interface Rule {
  /** How long the reviewer stays at the end of the chain. 0 where the fault says nothing about the next review. */
  coolDownMs: number;
  fix(reviewer: Reviewer): string;
}

const another = ({ name }: Reviewer) => `Pick another model with --with ${name}:MODEL; adv-review models lists them.`;
const check = () => 'Try again. If it keeps happening, run: adv-review doctor --live';

export const RULES: Record<FailureKind, Rule> = {
  missing: { coolDownMs: 0, fix: ({ fixes }) => `Install: \`${fixes.install}\`, then log in: \`${fixes.login}\`` },
  auth: { coolDownMs: 30 * MINUTE, fix: ({ fixes }) => `Log in: \`${fixes.login}\`` },
  quota: { coolDownMs: 60 * MINUTE, fix: () => 'Wait for the limit to reset, or add credit with the provider.' },
  'rate-limit': { coolDownMs: 2 * MINUTE, fix: () => 'Try again in a few minutes.' },
  unavailable: { coolDownMs: 5 * MINUTE, fix: () => "Check the network and the provider's status, then try again." },
  model: { coolDownMs: 30 * MINUTE, fix: another },
  refused: { coolDownMs: 0, fix: () => "The provider's policy declined this material. Use another reviewer." },
  timeout: { coolDownMs: 10 * MINUTE, fix: () => 'Allow more time with --timeout, or lower --effort.' },
  empty: { coolDownMs: 2 * MINUTE, fix: check },
  invalid: { coolDownMs: 2 * MINUTE, fix: another },
  unread: { coolDownMs: 2 * MINUTE, fix: another },
  'same-vendor': { coolDownMs: 30 * MINUTE, fix: another },
  'no-tools': { coolDownMs: 0, fix: () => 'Use another reviewer: this job cannot be done from the material alone.' },
  unsafe: {
    coolDownMs: 60 * MINUTE,
    fix: ({ label }) => `Update ${label} and adv-review, then run: adv-review doctor`,
  },
  sandbox: { coolDownMs: 0, fix: () => 'Run it outside the sandbox, where the tool can write to your home folder.' },
  crashed: { coolDownMs: 5 * MINUTE, fix: check },
};

/** Whether trying again within the minute may work. */
export function isPassing({ outcome, resetAt = 0 }: Failure): boolean {
  return (outcome === 'unavailable' || outcome === 'rate-limit') && resetAt < Date.now() + MINUTE;
}

/** The record of a reviewer that could not even be started. */
export function untried(reviewer: string, outcome: FailureKind, message: string, fix: string): Attempt {
  return { reviewer, vendor: UNKNOWN_VENDOR, model: '', outcome, access: 'material', ms: 0, usage: {}, message, fix };
}
