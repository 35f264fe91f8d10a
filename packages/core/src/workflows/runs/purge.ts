import * as z from 'zod/mini';
import { parseDuration } from '../../config/duration.ts';
import { option, time, toggle } from '../../config/option-kinds.ts';
import { repositoryRoot } from '../../git/root.ts';
import { type Context, InputError } from '../../model/context.ts';
import { allDismissals, dismissalFile } from '../../store/dismissals.ts';
import { expireCoverage } from '../../store/ledger/expiry.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { migrateThreads } from '../../store/ledger/migrate.ts';
import { readMaterial } from '../../store/material.ts';
import { storedRuns } from '../../store/read.ts';
import { removeOlder, removeRun } from '../../store/retention.ts';
import { threadKey, threadPath } from '../../store/rounds.ts';
import { runPath, sameRepository, startOf } from '../../store/runs.ts';
import { listFolder, modified, remove } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';
import { unsealOverdue } from '../ledger/overdue.ts';

export const purgeOptions = z.object({
  olderThan: option(time, 'Only what is older than this, such as 7d'),
  here: toggle("Only this repository's"),
  ledger: toggle('Also the findings and dismissals, open blockers among them'),
});

/** Removes stored runs and coverage, but nothing that a run still uses. */
export async function purge({ olderThan, here, ledger: withFindings }: z.infer<typeof purgeOptions>, context: Context) {
  const { env, cwd } = context;
  const ageMs = parseDuration(olderThan ?? 0, '--older-than');
  const root = here ? repositoryRoot(cwd) : null;
  if (here && !root) throw new InputError(`${cwd} is not in a git repository, so --here names none.`);
  const isWanted = root ? sameRepository(context) : () => true;

  // Findings that only an old ledger or a sealed run holds would otherwise go with the runs.
  await migrateThreads(env);
  const ledgers = root ? [Ledger.of({ root }, env)] : Ledger.all(env);
  for (const ledger of withFindings ? [] : ledgers) await unsealOverdue(ledger, context, ageMs).catch(ignoreDamage);

  const limit = Date.now() - ageMs;
  const runs = [...storedRuns(env)].filter(({ place }) => isWanted(place)).map(({ result }) => result);
  const running = runs.filter(({ status }) => status === 'running');
  const isBusy = running.some(({ kind }) => kind === 'review' || kind === 'fix');
  if (withFindings && isBusy)
    throw new InputError(`Run ${running[0]?.id} is still going and uses the ledger. Wait for it, or cancel it.`);
  for (const ledger of isBusy ? [] : ledgers) {
    if (withFindings && modified(ledger.folder) <= limit) remove(ledger.folder);
    else expireCoverage(ledger, limit);
  }
  if (withFindings) removeDismissals(limit, root ? isWanted : undefined, context);

  const ids = running.map(({ id }) => id);
  if (root) {
    const old = runs.filter(({ id }) => !ids.includes(id) && (startOf(id) ?? 0) <= limit);
    for (const { id } of isBusy ? [] : old) removeConversation(id, context);
    return { removed: old.map(({ id }) => id).filter((id) => removeRun(env, id)), running: ids };
  }
  const inUse = running.flatMap(({ id, kind }) => [
    runPath(env, id),
    statePath(env, kind === 'ask' ? 'sessions' : 'threads'),
  ]);
  // A gate's record is how it knows which commits are still unreviewed.
  return { removed: removeOlder(env, ageMs, [...inUse, statePath(env, 'gates')], { withFindings }), running: ids };
}

function removeDismissals(limit: number, isWanted: ((place: string) => boolean) | undefined, { env }: Context): void {
  const folder = statePath(env, 'dismissals');
  const paths = isWanted
    ? allDismissals(env).flatMap(({ root, finding }) => (root && isWanted(root) ? dismissalFile(env, finding.id) : []))
    : listFolder(folder).map((name) => `${folder}/${name}`);
  for (const path of paths) if (modified(path) <= limit) remove(path);
}

function removeConversation(run: string, { env }: Context): void {
  const material = readMaterial(env, run);
  const key = material && threadKey(material);
  if (key) remove(threadPath(env, key, run));
}

function ignoreDamage(error: unknown): void {
  if (!(error instanceof InputError)) throw error;
}
