import { type Context, InputError } from '../context.ts';
import { statePath } from '../folders.ts';
import type { Finding } from '../result.ts';
import { saveDismissal } from '../runs/dismissals.ts';
import { storedLedgers } from '../runs/ledger.ts';
import { storedRuns } from '../runs/read.ts';
import { shown } from '../runs/store.ts';
import { cleanReply } from '../secrets/reply.ts';

/** Settles a finding for good: it stops blocking, and later rounds' reviewers are told why. */
export async function dismiss({ id, reason }: { id: string; reason: string }, { env }: Context): Promise<Finding> {
  const why = (await cleanReply(reason)).trim();
  if (!why) throw new InputError('Say why with --reason. The reviewer and the report both show it.');
  function* known() {
    for (const ledger of storedLedgers(env)) yield* ledger.findings;
    for (const { result } of storedRuns(env)) yield* shown(result).findings;
  }
  for (const finding of known()) {
    if (finding.id !== id) continue;
    if (!saveDismissal(env, id, why))
      throw new InputError(`${statePath(env)} cannot be written, so nothing was dismissed.`);
    return { ...finding, state: 'dismissed', reason: why };
  }
  throw new InputError(`No stored finding has the id ${JSON.stringify(id)}. A report shows each id beside its title.`);
}
