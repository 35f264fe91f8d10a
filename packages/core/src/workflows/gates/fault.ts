import { loadSettings } from '../../config/settings.ts';
import { type Context, InputError } from '../../model/context.ts';
import { oneLine } from '../../system/controls.ts';
import type { GateOptions } from './gate.ts';

/** Why a gate broke, and whether it is strict, as far as that can be told: the fault may be in the settings. */
export function faultOf(error: unknown, given: GateOptions, { env, signal }: Context) {
  signal?.throwIfAborted();
  const isLate = error instanceof Error && /^(Timeout|Abort)Error$/.test(error.name);
  const unexpected = isLate ? 'The review passed its deadline.' : `Unexpected error: ${error}`;
  const why = oneLine(error instanceof InputError ? error.message : unexpected);
  try {
    return { why, strict: given.strict ?? loadSettings({}, env).strict };
  } catch {
    return { why, strict: false };
  }
}
