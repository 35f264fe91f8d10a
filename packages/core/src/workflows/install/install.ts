import { existsSync } from 'node:fs';
import type { Feature } from '@adv-review/adapters/host';
import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { oneOf, option, texts, toggle } from '../../config/option-kinds.ts';
import { GATES, HOST_NAMES } from '../../config/options.ts';
import { type Context, InputError } from '../../model/context.ts';
import { isWithin } from '../../system/folders.ts';
import { add, sameLocation, takeBack } from './additions.ts';
import { findPushHook, installPushGate, pushGateNotes, removePushGate, updatePushGates } from './git-hook.ts';
import { featuresOf, hostsNamed, isIn, type LocalHost, readLocalHosts } from './hosts.ts';
import { copyProgram, launcherPath, programState, removeIfEmpty, removeProgram } from './program.ts';
import { ACTIONS, type Change, type InstallRecord, isEmpty, saveRecord, strictKey } from './record.ts';

const gateNames = z.array(oneOf(GATES));

export const installOptions = z.object({
  hosts: texts(`${HOST_NAMES} (default: every one that is found)`),
  allow: toggle('Also approve the review commands for good, in the hosts that would ask'),
  mcp: toggle('Also register the MCP server'),
  gate: option(gateNames, 'Also review each stop of the agent, each plan, or each push from here'),
  strict: toggle('Have that gate also block when the review could not take place'),
});
type InstallOptions = z.infer<typeof installOptions>;

export const uninstallOptions = z.object({
  hosts: texts(`${HOST_NAMES} (default: all)`),
  allow: toggle('Only the approval rule'),
  mcp: toggle('Only the MCP server'),
  gate: option(gateNames, 'Only this gate; pre-push in this repository alone'),
});

export interface InstallReport {
  changes: Change[];
  notes: string[];
}

const isGate = (feature: string) => GATES.some((gate) => gate === feature);

/** The pre-push gate is a repository's, and the rest are features of a host. */
function readOptions({ hosts: names = [], gate = [], strict = false, ...flags }: InstallOptions) {
  if (strict && gate.length === 0) throw new InputError(`--strict is for a gate. Add --gate ${GATES.join('|')}.`);
  const flagged = (['allow', 'mcp'] as const).filter((feature) => flags[feature]);
  const asked: Feature[] = [...flagged, ...gate.filter((each) => each !== 'pre-push')];
  return { names, asked, prePush: gate.includes('pre-push'), strict };
}

/** Installs the skill and what is chosen, and brings up to date whatever was installed before. */
export async function install(options: InstallOptions, context: Context): Promise<InstallReport> {
  const { env } = context;
  const { names, asked, prePush, strict } = readOptions(options);
  const { all, record, kit } = readLocalHosts(context);
  const needsNoHost = prePush || (record.pushHooks.length > 0 && !all.some(({ found }) => found));
  const chosen = needsNoHost && names.length + asked.length === 0 ? [] : chooseHosts(names, asked, all);
  const pushHook = prePush && (await findPushHook(context));

  const action = ACTIONS[programState(env)];
  copyProgram(env);
  const changes: Change[] = [{ host: 'all', feature: 'program', path: launcherPath(env), action }];
  const notes: string[] = [];
  for (const host of chosen) {
    const features = featuresOf(host, record, asked);
    if (features.includes('mcp')) record.variables = kit.mcp.variables;
    const gates = asked.filter(isGate).map((gate) => strictKey(gate, host.folder));
    record.strict = [...record.strict.filter((each) => !gates.includes(each)), ...(strict ? gates : [])];
    const done = features.flatMap((feature) => installFeature(host, feature, record, env));
    changes.push(...done);
    const isHookNew = done.some(({ feature, action }) => isGate(feature) && ['written', 'updated'].includes(action));
    if (isHookNew && host.wiring.hookAdvice) notes.push(host.wiring.hookAdvice);
    if (done.some(({ feature, action }) => feature === 'skill' && action === 'skipped')) continue;
    notes.push(`In a new ${host.label} session, type: ${host.wiring.invocation}`);
  }
  if (pushHook) {
    changes.push(installPushGate(pushHook, strict, record, env));
    notes.push(...pushGateNotes(pushHook), ...all.flatMap(({ found, wiring }) => (found && wiring.pushAdvice) || []));
  } else if (names.length === 0) changes.push(...updatePushGates(record, env));
  return { changes, notes };
}

function chooseHosts(names: readonly string[], asked: readonly Feature[], all: LocalHost[]): LocalHost[] {
  const chosen = names.length > 0 ? hostsNamed(names, all) : all.filter(({ found }) => found);
  const listed = (some: LocalHost[]) => some.map(({ name }) => name).join(', ');
  if (chosen.length === 0) throw new InputError(`No host was found. Install one, or name it: ${listed(all)}.`);
  for (const feature of asked) {
    const able = all.filter(({ wiring }) => wiring.features[feature]);
    const flag = isGate(feature) ? `--gate ${feature}` : `--${feature}`;
    if (!chosen.some((host) => able.includes(host))) throw new InputError(`${flag} is only for: ${listed(able)}.`);
  }
  return chosen;
}

function installFeature(host: LocalHost, feature: Feature, record: InstallRecord, env: Env): Change[] {
  const additions = host.additions(feature);
  const unwanted = record.written.filter(
    (old) => isIn(host, old) && old.feature === feature && !additions.some((each) => sameLocation(old, each)),
  );
  const changes = unwanted.flatMap((each) => takeBack(each, record));
  removeEmptyFolders(unwanted, record, env);
  for (const addition of additions) {
    const change = add(addition, { host: host.name, folder: host.folder, feature }, record);
    changes.push(change);
    // The later ones would be added to something that is not ours.
    if (change.action === 'skipped') break;
    if (change.action !== 'unchanged') saveRecord(env, record);
  }
  return changes;
}

/** Removes what `install` wrote: for the named hosts or all, and only what is chosen, or all. */
export async function uninstall(options: InstallOptions, context: Context): Promise<InstallReport> {
  const { env } = context;
  const { names, asked, prePush } = readOptions(options);
  const { all, record } = readLocalHosts(context);
  const named = hostsNamed(names, all);
  const everything = asked.length === 0 && !prePush;
  const chosen = record.written
    .filter((each) => named.length === 0 || named.some((host) => isIn(host, each)))
    .filter((each) => everything || asked.some((feature) => feature === each.feature));
  const here = prePush ? await findPushHook(context) : undefined;
  const pushHooks = record.pushHooks.filter(({ gate }) => (everything && named.length === 0) || gate === here?.gate);
  // A clone or a hook that was moved is not in the record.
  if (here && existsSync(here.gate) && !pushHooks.some(({ hook }) => hook === here.hook)) pushHooks.push(here);
  const changes = chosen.flatMap((each) => takeBack(each, record));
  changes.push(...pushHooks.flatMap((each) => removePushGate(each, record)));
  removeEmptyFolders([...chosen, ...pushHooks.map(({ hook }) => ({ path: hook }))], record, env);
  if (isEmpty(record)) {
    const path = launcherPath(env);
    if (existsSync(path)) changes.push({ host: 'all', feature: 'program', path, action: 'removed' });
    removeProgram(env);
  }
  return { changes, notes: changes.length > 0 ? [] : ['There was nothing to remove.'] };
}

/** Those that were made for what has been removed. It saves the record. */
function removeEmptyFolders(removed: { path: string }[], record: InstallRecord, env: Env): void {
  if (removed.length === 0) return;
  const around = record.folders.filter((folder) => removed.some(({ path }) => isWithin(folder, path)));
  for (const folder of around.sort().reverse()) removeIfEmpty(folder);
  record.folders = record.folders.filter((folder) => existsSync(folder));
  saveRecord(env, record);
}
