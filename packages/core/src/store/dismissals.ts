import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { counts, isClosed, verdictOf } from '../findings/verdict.ts';
import { realPath, sharedGitFolder } from '../git/root.ts';
import type { Finding, Result } from '../model/result.ts';
import { findingSchema } from '../model/result-schema.ts';
import { listFolder, load, save } from '../system/files.ts';
import { statePath } from '../system/folders.ts';

export const dismissalFile = (env: Env, id: string) => statePath(env, 'dismissals', `${encodeURIComponent(id)}.json`);
/** One that was undone has the state `open`. */
const dismissalSchema = z.object({
  finding: findingSchema,
  root: z.optional(z.string()),
  repository: z.optional(z.string()),
});
type Dismissal = z.infer<typeof dismissalSchema>;

const repositoryAt = (root: string) => realPath(sharedGitFolder(root));

/** `root` is a working folder of the repository, whose other reviews and gates then honour it too. */
export function saveDismissal(env: Env, finding: Finding, root: string | undefined): boolean {
  return save(dismissalFile(env, finding.id), { finding, root, repository: root && repositoryAt(root) });
}

export const isDismissed = (env: Env, id: string): boolean =>
  load(dismissalFile(env, id), dismissalSchema)?.finding.state === 'dismissed';

/** By id. It also opens again what was stored as dismissed, and has been undone since. */
export function applyDismissals(findings: Finding[], env: Env): Finding[] {
  return findings.map((finding) => {
    const word = isClosed(finding) ? undefined : load(dismissalFile(env, finding.id), dismissalSchema)?.finding;
    if (word?.state === 'dismissed') return { ...finding, state: 'dismissed', reason: word.reason };
    return word && finding.state === 'dismissed' ? { ...finding, state: 'open', reason: undefined } : finding;
  });
}

export function withDismissals(result: Result, env: Env): Result {
  if (result.findings.length === 0) return result;
  const settled = { ...result, findings: applyDismissals(result.findings, env) };
  return { ...settled, verdict: verdictOf(settled) };
}

export function allDismissals(env: Env): Dismissal[] {
  const names = listFolder(statePath(env, 'dismissals')).filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => load(statePath(env, 'dismissals', name), dismissalSchema) ?? []);
}

/** What the user has dismissed in any review of a repository. */
export function dismissedIn(root: string | null, env: Env): Finding[] {
  if (root === null) return [];
  const here = repositoryAt(root);
  const isHere = ({ root, repository }: Dismissal) => (repository ?? (root && repositoryAt(root))) === here;
  return allDismissals(env).flatMap((each) => (each.finding.state === 'dismissed' && isHere(each) ? each.finding : []));
}

/**
 * A review and the scan of history can each find one credential, and the user need dismiss it only once. A dismissal is
 * for one value in one file. Format 1 kept no hash of the value, so its dismissals are for the first that is met there.
 */
export function settleCredentials(findings: Finding[], root: string | null, env: Env): Finding[] {
  const isOpen = (finding: Finding) => finding.origin === 'local' && counts(finding);
  const dismissed = findings.some(isOpen) ? dismissedCredentials(root, env) : [];
  return findings.map((finding) => {
    if (!isOpen(finding)) return finding;
    const { id, file, valueHash } = finding;
    const alike = dismissed.filter((old) => old.file === file && (covers(old, finding) || covers(finding, old)));
    const earlier =
      dismissed.find((old) => old.id === id) ??
      alike.find((old) => old.valueHash === valueHash) ??
      alike.find((old) => old.valueHash === undefined);
    if (!earlier) return finding;
    if (earlier.valueHash === undefined) saveDismissal(env, Object.assign(earlier, { valueHash }), root ?? undefined);
    return { ...finding, id: earlier.id, state: 'dismissed', reason: earlier.reason };
  });
}

function dismissedCredentials(root: string | null, env: Env): Finding[] {
  try {
    return dismissedIn(root, env).filter(({ origin }) => origin === 'local');
  } catch {
    // A damaged file must not hide which credential was found.
    return [];
  }
}

/** Of a line in a file that it skips, a review shows only the mask. */
const covers = ({ quote }: Finding, other: Finding) =>
  quote === other.quote || (/^\[masked [^\]]+\]$/.test(quote) && other.quote.includes(quote));
