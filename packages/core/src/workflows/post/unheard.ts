// Without a ledger on the pull request, a run may know nothing of a blocker that another machine has posted there.

import type { Env } from '@adv-review/adapters/types';
import { squeeze } from '../../findings/quotable.ts';
import { isGrave } from '../../findings/verdict.ts';
import type { Result } from '../../model/result.ts';
import type { TargetFile } from '../../model/target.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import type { Material } from '../../store/material.ts';
import { type PostedGist, postedBefore } from './marker.ts';

/** The posted blockers that neither the run nor its ledger knows, and whose lines may still be in the change. */
export function unheardBlockers(posted: PostedGist[], result: Result, material: Material | undefined, env: Env) {
  const { findings, root, targetArguments = [] } = result;
  const heard = new Set([...postedBefore(findings, posted).values()].map(({ id }) => id));
  const files = targetArguments.some((word) => word.startsWith('--path')) ? undefined : material?.files;
  // A report lists a fixed finding for one round only. An id names a file.
  const isInLedger = (id: string) => root && /^\w+$/.test(id) && Ledger.of({ root }, env).findFinding(id);
  const isPast = (gist: PostedGist) => files && (!isStillThere(gist, files) || isInLedger(gist.id));
  const unheard = posted.filter((gist) => isGrave(gist) && !heard.has(gist.id) && !isPast(gist));
  return [...new Map(unheard.map((gist) => [gist.id, gist])).values()];
}

/** When unsure, it is. */
function isStillThere({ file, quote }: PostedGist, files: TargetFile[]): boolean {
  const [line = ''] = quote.trim().split('\n');
  if (!line) return file === null || files.some(({ path, oldPath }) => file === path || file === oldPath);
  return files.some(({ hunks }) =>
    hunks.some(({ lines }) => lines.some((row) => squeeze(row).includes(squeeze(line)))),
  );
}
