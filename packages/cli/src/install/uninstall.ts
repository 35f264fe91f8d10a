import { existsSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import type { Context } from '@adv-review/core/model/context';
import { isWithin } from '@adv-review/core/system/folders';
import { findPushHook } from '../hooks/git-hook.ts';
import { type Change, faultOf, type Outcome, REASONS } from './changes.ts';
import type { Choice } from './features.ts';
import { take } from './pieces.ts';
import { removePushGate } from './pre-push.ts';
import { launcherPath, removeIfEmpty, removeProgram } from './program.ts';
import { type InstallRecord, isEmpty, saveRecord, type Written } from './record.ts';
import { isAt, sitesNamed, survey } from './sites.ts';

/** Removes what `install` wrote: for the named hosts or all, and only what is chosen, or all. */
export async function uninstall(
  names: readonly string[],
  { features, prePush }: Choice,
  context: Context,
): Promise<Outcome> {
  const { env } = context;
  const { sites, record } = await survey(context);
  const named = sitesNamed(names, sites);
  const everything = features.length === 0 && !prePush;
  const chosen = record.written.filter(
    (each) =>
      (named.length === 0 || named.some((site) => isAt(site, each))) &&
      (everything || features.some((feature) => feature === each.feature)),
  );
  const here = prePush ? await findPushHook(context) : undefined;
  const pushHooks = record.pushHooks.filter(({ gate }) => (everything && named.length === 0) || gate === here?.gate);
  // A clone or a hook that was moved is not in the record.
  if (here && existsSync(here.gate) && !pushHooks.some(({ hook }) => hook === here.hook)) pushHooks.push(here);
  const changes = [...takeOut(chosen, record, env), ...pushHooks.flatMap((each) => removePushGate(each, record))];
  if (pushHooks.length > 0)
    tidy(
      pushHooks.map(({ hook }) => hook),
      record,
      env,
    );
  if (isEmpty(record)) {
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
  tidy(
    pieces.map(({ path }) => path),
    record,
    env,
  );
  return changes;
}

function tidy(removed: string[], record: InstallRecord, env: Env): void {
  const around = record.folders.filter((folder) => removed.some((path) => isWithin(folder, path)));
  for (const folder of around.sort().reverse()) removeIfEmpty(folder);
  record.folders = record.folders.filter((folder) => existsSync(folder));
  saveRecord(env, record);
}
