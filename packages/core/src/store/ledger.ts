import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { conversationSchema } from '../model/conversation.ts';
import type { Finding } from '../model/result.ts';
import { findingSchema } from '../model/result-schema.ts';
import type { Target } from '../model/target.ts';
import { digest } from '../system/digest.ts';
import { listFolder, load } from '../system/files.ts';
import { statePath } from '../system/folders.ts';
import { applyDismissals } from './dismissals.ts';

/** A blind run's ledger waits here until the host has filed its findings. */
export const PENDING_LEDGER = 'ledger.json';

const findings: z.ZodMiniType<Finding[]> = z.array(findingSchema);

export const ledgerSchema = z.object({
  /** The folder that holds it. */
  key: z.string(),
  /** The latest run, which holds the material that the next delta starts from. */
  run: z.string(),
  /** 0 while it holds only what was found during an outage. */
  round: z.number(),
  /** Names the state of the work in that round. */
  state: z.string(),
  /** The stored answers that have had their say since the work was last in another state. */
  heard: z.array(z.string()),
  /** Those on whose reading a delta builds. */
  readers: z.array(z.object({ reviewer: z.string(), vendor: z.string() })),
  /** The files that it is not known to have read. A delta must send them whole. */
  unconfirmed: z.array(z.string()),
  /** Closed in one round, they stay closed: taking a credential out of the change leaves its other copies. */
  maskedFiles: z.array(z.string()),
  findings,
  /** Fixed in earlier rounds. Not reported, but one that comes back has its old id. */
  settled: findings,
  /** By finding id, the run that closed it. Only a run that began later can open it again. */
  fixedBy: z.record(z.string(), z.string()),
  conversation: z.optional(conversationSchema),
});

/** What is known about one target over its rounds. */
export type Ledger = z.infer<typeof ledgerSchema>;

export function threadKey({ root, thread }: Pick<Target, 'root' | 'thread'>): string | undefined {
  return thread === null ? undefined : digest(root, thread);
}

export function threadPath(env: Env, key: string, ...parts: string[]): string {
  return statePath(env, 'threads', key, ...parts);
}

export const ledgerPath = (env: Env, key: string): string => threadPath(env, key, 'ledger.json');

export function readLedger(env: Env, key: string): Ledger | undefined {
  const ledger = load(ledgerPath(env, key), ledgerSchema);
  return ledger && { ...ledger, findings: applyDismissals(ledger.findings, env) };
}

export function* storedLedgers(env: Env): Generator<Ledger> {
  for (const key of listFolder(statePath(env, 'threads'))) {
    const ledger = readLedger(env, key);
    if (ledger) yield ledger;
  }
}
