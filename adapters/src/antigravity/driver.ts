import type { Driver } from '../types.ts';
import { billing } from './environment.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) => billing(machine),
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
