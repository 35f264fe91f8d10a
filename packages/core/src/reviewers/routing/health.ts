import type { Env, Failure, FailureKind } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { digest } from '../../system/digest.ts';
import { recall, remove, save } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';
import { RULES } from '../installation/outcomes.ts';
import type { Candidate } from './chain.ts';

export interface CoolDown {
  outcome: FailureKind;
  /** ISO 8601. */
  until: string;
  /** Where the usual fix for this outcome would be wrong. */
  fix?: string;
}

const stored = z.object({
  outcome: z.enum(Object.keys(RULES) as FailureKind[]),
  until: z.string(),
  fix: z.optional(z.string()),
});
const LONGEST_MS = 7 * 86_400_000;

function fileOf({ reviewer, model }: Candidate, env: Env): string {
  return statePath(env, 'health', `${reviewer.name}-${digest(model.id)}.json`);
}

export function coolDownOf(candidate: Candidate, env: Env): CoolDown | undefined {
  const coolDown = recall(fileOf(candidate, env), stored);
  return coolDown && Date.parse(coolDown.until) > Date.now() ? coolDown : undefined;
}

export function rememberFailure(candidate: Candidate, fault: Failure, env: Env): void {
  const { outcome, resetAt = 0 } = fault;
  const now = Date.now();
  const ms = resetAt > now ? Math.min(resetAt - now, LONGEST_MS) : RULES[outcome].coolDownMs;
  if (ms > 0 && !fault.lostConversation && !fault.beforeCall && !fault.tooLarge)
    save(fileOf(candidate, env), { outcome, until: new Date(now + ms).toISOString(), fix: fault.fix });
}

export function rememberSuccess(candidate: Candidate, env: Env): void {
  remove(fileOf(candidate, env));
}
