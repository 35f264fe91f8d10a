import type { Driver } from '../types.ts';
import { hasLogin } from './config.ts';
import { billing } from './environment.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModel, login, namedModel } from './models.ts';

export const driver: Driver = {
  defaultModels: async (machine) => [defaultModel(machine)],
  namedModel: async (id, machine) => namedModel(id, machine),
  catalogue,
  login,
  billing,
  hasLogin,
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
