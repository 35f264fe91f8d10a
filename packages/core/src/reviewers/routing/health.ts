import type { Env, Failure, FailureKind } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { digest } from '../../system/digest.ts';
import { recall, remove, save } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';
import type { Candidate } from '../installation/machine.ts';
import { RULES } from '../installation/outcomes.ts';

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
  return unlessOver(recall(fileOf(candidate, env), stored));
}

export function rememberFailure(candidate: Candidate, fault: Failure, env: Env): void {
  const { outcome, resetAt = 0 } = fault;
  const now = Date.now();
  const ms = resetAt > now ? Math.min(resetAt - now, LONGEST_MS) : RULES[outcome].coolDownMs;
  if (ms > 0 && !fault.lostConversation && !fault.beforeCall && !fault.tooLarge)
    save(fileOf(candidate, env), { outcome, until: new Date(now + ms).toISOString(), fix: fault.fix });
}

/** An answer also ends every outage, whoever asked for it. */
export function rememberSuccess(candidate: Candidate, env: Env): void {
  remove(fileOf(candidate, env));
  remove(statePath(env, 'health', 'outages'));
}

/** For a fault that gives no reviewer a cool-down. */
const OUTAGE_MS = 10 * 60_000;

const outageSchema = z.object({
  why: z.string(),
  until: z.string(),
  /** The candidates that were not cooling down, and still gave no review. Absent when nobody was tried. */
  ready: z.optional(z.array(z.string())),
});

type Entries = { reviewer: string; model: string | null; coolDown?: CoolDown }[];

const outageFile = (caller: unknown, env: Env) => statePath(env, 'health', 'outages', `${digest(caller)}.json`);
const readyIn = (chain: Entries) => chain.flatMap((each) => (each.coolDown ? [] : `${each.reviewer}:${each.model}`));

/** Why a caller that runs unasked last got no review. It `blocksCalls` while the chain has nobody new to try. */
export async function outageOf(caller: unknown, chain: () => Promise<Entries>, env: Env) {
  const outage = unlessOver(recall(outageFile(caller, env), outageSchema));
  if (!outage) return undefined;
  const { why, ready } = outage;
  return { why, wasTried: !!ready, blocksCalls: ready && readyIn(await chain()).every((name) => ready.includes(name)) };
}

/** It lasts until the first cool-down among those that were `tried` ends. */
export function rememberOutage(caller: unknown, why: string, tried: Entries | undefined, env: Env): void {
  const [until = new Date(Date.now() + OUTAGE_MS)] = (tried ?? []).flatMap((each) => each.coolDown?.until ?? []).sort();
  save(outageFile(caller, env), { why, until, ready: tried && readyIn(tried) });
}

function unlessOver<Timed extends { until: string }>(record: Timed | undefined): Timed | undefined {
  return record && Date.parse(record.until) > Date.now() ? record : undefined;
}
