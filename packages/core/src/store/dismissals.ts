import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { counts, verdictOf } from '../findings/verdict.ts';
import type { Finding, Result } from '../model/result.ts';
import { findingSchema } from '../model/result-schema.ts';
import { listFolder, load, save } from '../system/files.ts';
import { statePath } from '../system/folders.ts';

// A file each, apart from any ledger, so that a round in flight cannot write over one.
const fileOf = (env: Env, id: string) => statePath(env, 'dismissals', `${encodeURIComponent(id)}.json`);
const dismissalSchema = z.object({ finding: findingSchema, root: z.optional(z.string()) });

/** `root` is the repository, whose other reviews and gates then honour it too. */
export function saveDismissal(env: Env, finding: Finding, root: string | undefined): boolean {
  return save(fileOf(env, finding.id), { finding, root });
}

/** By id alone. */
export function applyDismissals(findings: Finding[], env: Env): Finding[] {
  return findings.map((finding) => {
    const dismissal = counts(finding) && load(fileOf(env, finding.id), dismissalSchema);
    return dismissal ? { ...finding, state: 'dismissed', reason: dismissal.finding.reason } : finding;
  });
}

export function withDismissals(result: Result, env: Env): Result {
  if (result.findings.length === 0) return result;
  const settled = { ...result, findings: applyDismissals(result.findings, env) };
  return { ...settled, verdict: verdictOf(settled) };
}

/** What the user has dismissed in any review of a repository. */
export function dismissedIn(root: string | null, env: Env): Finding[] {
  const names = root === null ? [] : listFolder(statePath(env, 'dismissals')).filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => {
    const dismissal = load(statePath(env, 'dismissals', name), dismissalSchema);
    return dismissal?.root === root ? dismissal.finding : [];
  });
}
