import type { Driver } from '../types.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';
import { billing, hasPlan } from './providers.ts';
import { readSetup } from './setup.ts';

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing,
  hasLogin(machine) {
    const setup = readSetup(machine);
    return setup.providers.some((provider) => hasPlan(provider, setup));
  },
  rejectedFlags,
  invoke,
  reader,
};
