import { existsSync } from 'node:fs';
import type { Env, Feature } from '@adv-review/adapters/types';
import type { Context } from '@adv-review/core/context';
import { isWithin } from '@adv-review/core/folders';
import { type Change, faultOf, type Outcome, REASONS } from './changes.ts';
import { take } from './pieces.ts';
import { launcherPath, removeIfEmpty, removeProgram } from './program.ts';
import { type InstallRecord, saveRecord, type Written } from './record.ts';
import { isAt, sitesNamed, survey } from './sites.ts';

/** Removes what `install` wrote: for the named hosts or all, and `only` some features or all. */
export function uninstall(names: readonly string[], only: readonly Feature[], context: Context): Outcome {
  const { env } = context;
  const { sites, record } = survey(context);
  const named = sitesNamed(names, sites);
  const chosen = record.written.filter(
    (each) =>
      (named.length === 0 || named.some((site) => isAt(site, each))) &&
      (only.length === 0 || only.some((feature) => feature === each.feature)),
  );
  const changes = takeOut(chosen, record, env);
  if (record.written.length === 0) {
    const path = launcherPath(env);
    if (existsSync(path)) changes.push({ host: 'all', feature: 'program', path, action: 'removed' });
    removeProgram(env);
  }
  return { changes, notes: changes.length > 0 ? [] : ['There was nothing to remove.'] };
}

/** Removes pieces from the disk and the record, with the folders that were made for them. */
export function takeOut(pieces: readonly Written[], record: InstallRecord, env: Env): Change[] {
  if (pieces.length === 0) return [];
  const changes = pieces.flatMap((written): Change[] => {
    const { host, feature, path, key } = written;
    const place = { host, feature, path, key };
    try {
      const result = take(written);
      if (result === 'edited') return [{ ...place, action: 'skipped', reason: REASONS.edited }];
      record.written = record.written.filter((each) => each !== written);
      return result === 'removed' ? [{ ...place, action: result }] : [];
    } catch (error) {
      return [{ ...place, action: 'skipped', reason: faultOf(error) }];
    }
  });
  const around = record.folders.filter((folder) => pieces.some(({ path }) => isWithin(folder, path)));
  for (const folder of around.sort().reverse()) removeIfEmpty(folder);
  record.folders = record.folders.filter((folder) => existsSync(folder));
  saveRecord(env, record);
  return changes;
}
