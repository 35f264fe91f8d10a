import type { Context, GateFlags } from '@adv-review/core';
import { isIdleStop } from '@adv-review/core/idle';
import { print } from '../output.ts';
import { readHookInput } from '../stdin.ts';

/** Exits 0 whatever it rules: to a host 2 is a block, and only a reply is sure to reach the user. */
export async function agentHook(name: 'stop' | 'plan', flags: GateFlags, context: Context): Promise<number> {
  const input = readHookInput(flags.deadline, context);
  // Its failure is the gate's to report.
  await input.catch(() => {});
  if (name === 'stop' && (await isIdleStop(input, context))) return 0;
  const reply = await (await import('@adv-review/core')).runAgentGate(name, input, flags, context);
  if (reply) print(JSON.stringify(reply));
  return 0;
}
