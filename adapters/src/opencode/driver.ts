import type { Driver } from '../types.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';
import { billing } from './providers.ts';
import { readSetup } from './setup.ts';

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing,
  hasLogin: (machine) => Object.values(readSetup(machine).credentials).some(({ type }) => type === 'oauth'),
  rejectedFlags,
  invoke,
  reader,
};
