import { onOther } from '../common/bill.ts';
import type { Bill, Driver, Machine, Vendor } from '../types.ts';
import { login, rejectedFlags } from './checks.ts';
import { reader } from './events.ts';
import { invoke } from './invocation.ts';
import { catalogue, defaultModels, namedModel } from './models.ts';
import { providerOf } from './provider.ts';

function billing(machine: Machine, vendor?: Vendor): Bill {
  const provider = providerOf(machine, vendor);
  return provider.kind === 'provider' ? provider.billing : onOther('unknown');
}

export const driver: Driver = {
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (model, machine) => billing(machine, model.vendor),
  hasLogin: (machine) => billing(machine).kind === 'plan',
  rejectedFlags,
  invoke,
  reader,
};
