import { existsSync, rmSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import { readIfThere } from '@adv-review/core/runs/files';
import { addBlock, blockState, type PushHook, removeBlock } from '../hooks/git-hook.ts';
import { type Change, faultOf } from './changes.ts';
import { writeInPlace } from './disk.ts';
import { commandOf, launcherPath, shellWord } from './program.ts';
import { type InstallRecord, saveRecord } from './record.ts';

export const PUSH_GATE = { host: 'git', feature: 'pre-push' };

function gateText(env: Env, strict: boolean): string {
  const gone = 'adv-review is no longer installed, so this push was NOT reviewed. Install it again, or delete';
  return [
    `[ -f ${shellWord(launcherPath(env))} ] || { echo "${gone} $0" >&2; exit ${Number(strict)}; }`,
    `exec ${commandOf(env).map(shellWord).join(' ')} hook pre-push${strict ? ' --strict' : ''} "$@"`,
    '',
  ].join('\n');
}

export function installPushGate(place: PushHook, strict: boolean, record: InstallRecord, env: Env): Change {
  const change = { ...PUSH_GATE, path: place.hook };
  try {
    const [state, before] = [blockState(place.hook), readIfThere(place.gate)];
    if (state !== 'current') record.folders = [...new Set([...record.folders, ...addBlock(place.hook)])];
    writeInPlace(place.gate, gateText(env, strict), 0o644);
    const others = record.pushHooks.filter(({ gate, hook }) => gate !== place.gate || hook !== place.hook);
    record.pushHooks = [...others, place];
    saveRecord(env, record);
    const isSame = state === 'current' && before === gateText(env, strict);
    return { ...change, action: isSame ? 'unchanged' : state === 'missing' || !before ? 'written' : 'updated' };
  } catch (error) {
    return { ...change, action: 'skipped', reason: faultOf(error) };
  }
}

/** A hook that several repositories share keeps our lines until the last of them is done with it. */
export function removePushGate(place: PushHook, record: InstallRecord): Change[] {
  const change = { ...PUSH_GATE, path: place.hook };
  const others = record.pushHooks.filter((each) => each !== place);
  const wasOn = existsSync(place.gate);
  try {
    const isShared = others.some(({ gate, hook }) => hook === place.hook && existsSync(gate));
    rmSync(place.gate, { force: true });
    if (!isShared && blockState(place.hook) !== 'missing') removeBlock(place.hook);
    record.pushHooks = others;
    return wasOn ? [{ ...change, action: 'removed' }] : [];
  } catch (error) {
    return [{ ...change, action: 'skipped', reason: faultOf(error) }];
  }
}
