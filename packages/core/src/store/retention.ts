import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { listFolder, modified, readIfThere, remove, save } from '../system/files.ts';
import { isWithin, statePath } from '../system/folders.ts';
import { expireCoverage } from './ledger/expiry.ts';
import { Ledger } from './ledger/ledger.ts';
import { OLD_LEDGER } from './ledger/migrate.ts';
import { runIds, runPath, startOf } from './runs.ts';

const DAY_MS = 86_400_000;
const KEPT_MS = 30 * DAY_MS;
/** Folders whose entries are kept from their last use. */
const BY_LAST_USE = ['answers', 'threads', 'sessions', 'gates', 'health', 'probes'];

export const FINDINGS_FOLDER_PREFIX = 'adv-findings-';
/** The file in a blind run that says where its host's findings go. */
export const FINDINGS_POINTER = 'findings-path';

/** Applies the 30-day limit, once a day. */
export function sweep(env: Env): void {
  const marker = statePath(env, 'swept.json');
  if (Date.now() - modified(marker) > DAY_MS && save(marker, { at: Date.now() })) {
    removeOlder(env, KEPT_MS, []);
    for (const ledger of Ledger.all(env)) expireCoverage(ledger, Date.now() - KEPT_MS);
  }
}

/** Removes stored state past an age, but for the `spared` paths, and returns the ids of the runs that went. */
export function removeOlder(
  env: Env,
  ageMs: number,
  spared: readonly string[],
  { withFindings = false } = {},
): string[] {
  const limit = Date.now() - ageMs;
  const isSpared = (path: string) => spared.some((each) => isWithin(each, path));
  for (const folder of BY_LAST_USE) {
    for (const name of listFolder(statePath(env, folder))) {
      const path = statePath(env, folder, name);
      const holdsFindings = !withFindings && existsSync(join(path, OLD_LEDGER));
      if (modified(path) <= limit && !isSpared(path) && !holdsFindings) remove(path);
    }
  }
  return runIds(env).filter((id) => (startOf(id) ?? 0) <= limit && !isSpared(runPath(env, id)) && removeRun(env, id));
}

export function removeRun(env: Env, id: string): boolean {
  const findingsFolder = dirname(readIfThere(runPath(env, id, FINDINGS_POINTER)) ?? '');
  if (basename(findingsFolder).startsWith(FINDINGS_FOLDER_PREFIX)) remove(findingsFolder);
  return remove(runPath(env, id));
}
