// A gate sits a layer below the starting of runs, and is handed the way to start its reviews here.
import type { AgentGate } from '@adv-review/adapters/host';
import type { Context } from '../model/context.ts';
import { agentGate } from '../workflows/gates/agent.ts';
import type { GateFlags, GateOptions } from '../workflows/gates/gate.ts';
import { pushGate } from '../workflows/gates/pre-push.ts';
import type { PushCall } from '../workflows/gates/push.ts';
import { startRun } from './start.ts';

const startReview: GateOptions['startReview'] = startRun;

export const runAgentGate = (name: AgentGate, input: Promise<string>, flags: GateFlags, context: Context) =>
  agentGate(name, input, { ...flags, startReview }, context);

export const runPushGate = (call: PushCall, flags: GateFlags, context: Context) =>
  pushGate(call, { ...flags, startReview }, context);
