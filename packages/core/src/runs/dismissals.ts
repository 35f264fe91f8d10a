import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { counts, verdictOf } from '../findings/verdict.ts';
import { statePath } from '../folders.ts';
import type { Finding, Result } from '../result.ts';
import { load, save } from './files.ts';

// A file each, apart from any ledger, so that a round in flight cannot write over one.
const fileOf = (env: Env, id: string) => statePath(env, 'dismissals', `${encodeURIComponent(id)}.json`);
const dismissalSchema = z.object({ reason: z.string() });

export function saveDismissal(env: Env, id: string, reason: string): boolean {
  return save(fileOf(env, id), { reason });
}

export function applyDismissals(findings: Finding[], env: Env): Finding[] {
  return findings.map((finding) => {
    const dismissal = counts(finding) && load(fileOf(env, finding.id), dismissalSchema);
    return dismissal ? { ...finding, state: 'dismissed', reason: dismissal.reason } : finding;
  });
}

export function withDismissals(result: Result, env: Env): Result {
  if (result.findings.length === 0) return result;
  const settled = { ...result, findings: applyDismissals(result.findings, env) };
  return { ...settled, verdict: verdictOf(settled) };
}
