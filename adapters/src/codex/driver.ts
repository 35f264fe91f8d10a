import type { Driver } from '../types.ts';
import { login, rejectedFlags } from './checks.ts';
import { reader } from './events.ts';
import { invoke } from './invocation.ts';
import { catalogue, defaultModels, namedModel } from './models.ts';
import { billingOf, providerOf } from './provider.ts';

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) => billingOf(providerOf(machine)),
  hasLogin: (machine) => billingOf(providerOf(machine)).kind === 'plan',
  rejectedFlags,
  invoke,
  reader,
};
