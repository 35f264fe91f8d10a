import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { AgentGate, HookCall } from '@adv-review/adapters/host';
import { type Context, InputError } from '../../model/context.ts';
import { depthOf } from '../../reviewers/installation/guards.ts';
import { limitBlocks, notReviewed, SUBJECTS } from './decision.ts';
import { faultOf, type GateOptions, openGate } from './gate.ts';
import { readHook } from './host-hook.ts';
import { stampIfChanged } from './idle.ts';
import { planGate } from './plan.ts';
import { stopGate } from './stop.ts';

/**
 * The lines of the reply to an agent that wants to stop, or to leave plan mode. None when there is nothing to say.
 * `input` is the host's payload. A failure to read it is reported in the reply, like any other fault.
 */
export async function agentGate(name: AgentGate, input: Promise<string>, options: GateOptions, context: Context) {
  if (depthOf(context.env) > 0) return [];
  const { host, calls, reply } = readHook(name, await input.catch(() => ''), options.host, context.env);
  const rulings = (calls ?? [undefined]).map((call) => {
    const given = { ...options, host, ...call };
    return input
      .then(() => ruleOn(name, call, given, context))
      .catch((error) => {
        // A gate that breaks is a review that did not take place.
        const { why, strict } = faultOf(error, given, context);
        return limitBlocks(name, notReviewed(SUBJECTS[name], why, strict), given, context.env);
      });
  });
  return reply(await Promise.all(rulings));
}

async function ruleOn(name: AgentGate, call: HookCall | undefined, given: GateOptions, caller: Context) {
  if (!call) throw new InputError("The hook's input is not the JSON object that a host sends.");
  const context = { ...caller, cwd: resolve(caller.cwd, call.cwd ?? '') };
  if (!existsSync(context.cwd)) throw new InputError(`The session's folder ${context.cwd} does not exist.`);
  if (name === 'plan')
    return limitBlocks(name, await planGate(await openGate(given, 'plan', context)), call, context.env);
  const worktree = await stampIfChanged(context);
  if (!worktree) return {};
  return stopGate(worktree, await openGate(given, 'code', context));
}
