import type { Driver } from '../types.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';
import { billing } from './providers.ts';

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing,
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
