import { onOther } from '../common/bill.ts';
import type { Driver } from '../types.ts';
import { login, rejectedFlags } from './checks.ts';
import { reader } from './events.ts';
import { invoke } from './invocation.ts';
import { catalogue, defaultModels, namedModel } from './models.ts';
import { providerOf } from './provider.ts';

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing(model, machine) {
    const provider = providerOf(machine, model.vendor);
    return provider.kind === 'provider' ? provider.billing : onOther('unknown');
  },
  rejectedFlags,
  invoke,
  reader,
};
