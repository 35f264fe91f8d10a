import { failure } from '@adv-review/adapters/common/failures';
import type { Failure, Reviewer } from '@adv-review/adapters/types';
import type { Installation } from './machine.ts';

export const versionIn = (output: string) => /\d+\.\d+[\w.+-]*/.exec(output)?.[0];

export function updateAdvice({ label, fixes }: Reviewer): string {
  return `Update ${label}: ${fixes.update ? `\`${fixes.update}\`, or else ` : ''}\`${fixes.install}\``;
}

/** It counts as `missing`, which has no cool-down: an update cures it at once. */
export function tooOld(reviewer: Reviewer, version: string | undefined): Failure | undefined {
  const { label, oldestVersion } = reviewer;
  if (!version || !oldestVersion || version.localeCompare(oldestVersion, 'en', { numeric: true }) >= 0)
    return undefined;
  const message = `${label} ${version} is too old: a review needs ${oldestVersion} or later.`;
  return failure('missing', message, { fix: updateAdvice(reviewer) });
}

/** Asked only of a tool that has failed, so that a healthy review starts nothing more. */
export async function checkVersion({ reviewer, machine }: Installation): Promise<Failure | undefined> {
  if (!reviewer.oldestVersion) return undefined;
  return tooOld(reviewer, versionIn((await machine.probe(['--version'])).stdout));
}
