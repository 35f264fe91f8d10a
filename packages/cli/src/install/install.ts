import type { Env } from '@adv-review/adapters/types';
import type { Feature, Piece } from '@adv-review/adapters/wiring';
import { type Context, InputError } from '@adv-review/core/model/context';
import { findPushHook } from '../hooks/git-hook.ts';
import { type Change, faultOf, type Outcome, REASONS } from './changes.ts';
import { type Choice, isGate } from './features.ts';
import { placeOf, put, samePlace, stateOf } from './pieces.ts';
import { installPushGate, pushGateNotes, updatePushGates } from './pre-push.ts';
import { copyProgram, launcherPath, programState } from './program.ts';
import { type InstallRecord, saveRecord, strictKey } from './record.ts';
import { featuresOf, isAt, type Site, sitesNamed, survey } from './sites.ts';
import { takeOut } from './uninstall.ts';

const ACTIONS = { missing: 'written', stale: 'updated', current: 'unchanged' } as const;

/** Installs the skill and what is chosen, and brings up to date whatever was installed before. */
export async function install(names: readonly string[], choice: Choice, context: Context): Promise<Outcome> {
  const { env } = context;
  const { features: asked, prePush, strict } = choice;
  const { sites: all, record, kit } = await survey(context);
  const needsNoHost = prePush || (record.pushHooks.length > 0 && !all.some(({ found }) => found));
  const sites = needsNoHost && names.length + asked.length === 0 ? [] : chosenSites(names, asked, all);
  const pushHook = prePush && (await findPushHook(context));

  const action = ACTIONS[programState(env)];
  copyProgram(env);
  const changes: Change[] = [{ host: 'all', feature: 'program', path: launcherPath(env), action }];
  const notes: string[] = [];
  for (const site of sites) {
    const {
      host: { label },
      wiring,
    } = site;
    const features = featuresOf(site, record, asked);
    if (features.includes('mcp')) record.variables = kit.mcp.variables;
    const gates = asked.filter(isGate).map((gate) => strictKey(gate, site.folder));
    record.strict = [...record.strict.filter((each) => !gates.includes(each)), ...(strict ? gates : [])];
    const done = features.flatMap((feature) => installFeature(site, feature, record, env));
    changes.push(...done);
    const hooked = done.some(
      ({ feature, action }) => isGate(feature) && (action === 'written' || action === 'updated'),
    );
    if (hooked && wiring.hookAdvice) notes.push(wiring.hookAdvice);
    if (done.some(({ feature, action }) => feature === 'skill' && action === 'skipped')) continue;
    notes.push(`In a new ${label} session, type: ${wiring.invocation}`);
  }
  if (pushHook) {
    changes.push(installPushGate(pushHook, strict, record, env));
    notes.push(...pushGateNotes(pushHook));
  } else if (names.length === 0) changes.push(...updatePushGates(record, env));
  return { changes, notes };
}

function chosenSites(names: readonly string[], asked: readonly Feature[], all: Site[]): Site[] {
  const sites = names.length > 0 ? sitesNamed(names, all) : all.filter(({ found }) => found);
  const listed = (some: Site[]) => some.map(({ host }) => host.name).join(', ');
  if (sites.length === 0) throw new InputError(`No host was found. Install one, or name it: ${listed(all)}.`);
  for (const feature of asked) {
    const able = all.filter(({ wiring }) => wiring.features[feature]);
    const flag = isGate(feature) ? `--gate ${feature}` : `--${feature}`;
    if (!sites.some((site) => able.includes(site))) throw new InputError(`${flag} is only for: ${listed(able)}.`);
  }
  return sites;
}

function installFeature(site: Site, feature: Feature, record: InstallRecord, env: Env): Change[] {
  const host = site.host.name;
  const pieces = site.pieces(feature) ?? [];
  const unwanted = record.written.filter(
    (each) => isAt(site, each) && each.feature === feature && !pieces.some((piece) => samePlace(each, piece)),
  );
  const changes = takeOut(unwanted, record, env);
  for (const piece of pieces) {
    const outcome = installPiece(piece, site, feature, record);
    const { path, key } = placeOf(piece);
    changes.push({ host, feature, path, key, ...outcome });
    // The later pieces would be added to something that is not ours.
    if (outcome.action === 'skipped') break;
    if (outcome.action !== 'unchanged') saveRecord(env, record);
  }
  return changes;
}

function installPiece(
  piece: Piece,
  { host, folder }: Site,
  feature: Feature,
  record: InstallRecord,
): Pick<Change, 'action' | 'reason'> {
  try {
    const state = stateOf(piece, record);
    if (state === 'edited' || state === 'foreign') return { action: 'skipped', reason: REASONS[state] };
    if (state === 'current') return { action: 'unchanged' };
    const { digest, found, folders } = put(piece);
    const before = record.written.find((each) => samePlace(each, piece));
    // What was made for one of our entries is not the user's, whichever of them is the last to go.
    const siblings = record.written.filter((each) => each.path === piece.path && each.item && (each.found ?? 0) < 1);
    const first = before ?? siblings[0];
    const written = { host: host.name, folder, feature, ...placeOf(piece), digest, found: first?.found ?? found };
    record.written = [...record.written.filter((each) => each !== before), written];
    record.folders = [...new Set([...record.folders, ...folders])];
    return { action: ACTIONS[state] };
  } catch (error) {
    return { action: 'skipped', reason: faultOf(error) };
  }
}
