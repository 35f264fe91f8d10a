import { existsSync, rmSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import { loadSettings } from '../../config/settings.ts';
import { readIfThere } from '../../system/files.ts';
import { shellWord } from '../../system/template.ts';
import { writeInPlace } from './disk.ts';
import { type ActivePushHook, addBlock, blockState, type PushHook, removeBlock, whyOff } from './git-hook.ts';
import { CANNOT_START, commandOf, launcherPath } from './program.ts';
import { type Change, type InstallRecord, saveRecord, skippedFor } from './record.ts';

export const PUSH_GATE = { host: 'git', feature: 'pre-push' };

function gateText(env: Env, strict: boolean): string {
  return `if [ -f ${shellWord(launcherPath(env))} ]; then
  ${commandOf(env).map(shellWord).join(' ')} hook pre-push${strict ? ' --strict' : ''} "$@"
  code=$?
  [ $code = ${CANNOT_START} ] || exit $code
fi
echo "adv-review cannot start, so this push was NOT reviewed. Install it again, or delete $0" >&2
exit ${Number(strict || loadSettings({}, env).strict)}
`;
}

export function installPushGate(here: ActivePushHook, strict: boolean, record: InstallRecord, env: Env): Change {
  const change = writePushGate({ gate: here.gate, hook: here.hook }, strict, record, env);
  const off = change.action !== 'skipped' && whyOff(here, env);
  return off ? { ...change, action: 'skipped', reason: off } : change;
}

/** Brings up to date the gates that are still in pushHook. */
export function updatePushGates(record: InstallRecord, env: Env): Change[] {
  return record.pushHooks.flatMap((pushHook) => {
    const text = readIfThere(pushHook.gate);
    if (text === undefined || blockState(pushHook.hook) === 'missing') return [];
    return writePushGate(pushHook, text.includes('hook pre-push --strict'), record, env);
  });
}

export function pushGateNotes({ hook }: PushHook): string[] {
  if (!readIfThere(hook)?.includes('call_lefthook')) return [];
  return [
    'Lefthook drops the gate from this hook whenever its config changes. To keep it, add a lefthook script with `use_stdin: true` that runs: adv-review hook pre-push "$@"',
  ];
}

function writePushGate(pushHook: PushHook, strict: boolean, record: InstallRecord, env: Env): Change {
  const change = { ...PUSH_GATE, path: pushHook.hook };
  try {
    const [state, before] = [blockState(pushHook.hook), readIfThere(pushHook.gate)];
    if (state !== 'current') record.folders = [...new Set([...record.folders, ...addBlock(pushHook.hook)])];
    writeInPlace(pushHook.gate, gateText(env, strict), 0o644);
    const others = record.pushHooks.filter(({ gate, hook }) => gate !== pushHook.gate || hook !== pushHook.hook);
    record.pushHooks = [...others, pushHook];
    saveRecord(env, record);
    const isSame = state === 'current' && before === gateText(env, strict);
    return { ...change, action: isSame ? 'unchanged' : state === 'missing' || !before ? 'written' : 'updated' };
  } catch (error) {
    return { ...change, ...skippedFor(error) };
  }
}

/** A hook that several repositories share keeps our lines until the last of them is done with it. */
export function removePushGate(pushHook: PushHook, record: InstallRecord): Change[] {
  const change = { ...PUSH_GATE, path: pushHook.hook };
  const others = record.pushHooks.filter((each) => each !== pushHook);
  const wasOn = existsSync(pushHook.gate);
  try {
    const isShared = others.some(({ gate, hook }) => hook === pushHook.hook && existsSync(gate));
    rmSync(pushHook.gate, { force: true });
    if (!isShared && blockState(pushHook.hook) !== 'missing') removeBlock(pushHook.hook);
    record.pushHooks = others;
    return wasOn ? [{ ...change, action: 'removed' }] : [];
  } catch (error) {
    return [{ ...change, ...skippedFor(error) }];
  }
}
