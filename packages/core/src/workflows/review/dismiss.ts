import { type Context, InputError } from '../../model/context.ts';
import type { Finding } from '../../model/result.ts';
import { cleanReply } from '../../secrets/reply.ts';
import { saveDismissal } from '../../store/dismissals.ts';
import { storedLedgers } from '../../store/ledger.ts';
import { readMaterial } from '../../store/material.ts';
import { storedRuns } from '../../store/read.ts';
import { statePath } from '../../system/folders.ts';
import { shown } from '../common/results.ts';

/** Settles a finding for good: it stops blocking, and later rounds' reviewers are told why. */
export async function dismiss({ id, reason }: { id: string; reason: string }, { env }: Context): Promise<Finding> {
  const why = (await cleanReply(reason)).trim();
  if (!why) throw new InputError('Say why with --reason. The reviewer and the report both show it.');
  function* known(): Generator<{ findings: Finding[]; root?: string; run: string }> {
    for (const { result } of storedRuns(env)) yield { ...shown(result), run: result.id };
    yield* storedLedgers(env);
  }
  for (const { findings, root, run } of known()) {
    const found = findings.find((finding) => finding.id === id);
    if (!found) continue;
    const masked = await cleanReply(why, run ? readMaterial(env, run)?.fingerprints : undefined);
    const finding: Finding = { ...found, state: 'dismissed', reason: masked };
    if (saveDismissal(env, finding, root)) return finding;
    throw new InputError(`${statePath(env)} cannot be written, so nothing was dismissed.`);
  }
  throw new InputError(`No stored finding has the id ${JSON.stringify(id)}. A report shows each id beside its title.`);
}
