import { onKey, onPlan } from '../common/bill.ts';
import type { Driver } from '../types.ts';
import { usesKey } from './environment.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) =>
    usesKey(machine) ? onKey('GEMINI_API_KEY, paid per token') : onPlan('your Antigravity login'),
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
