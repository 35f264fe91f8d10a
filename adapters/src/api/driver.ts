import { modelOf } from '../common/model.ts';
import type { Call, Driver, Machine, Reader } from '../types.ts';
import { chatReader } from './chat.ts';
import { billing, login } from './endpoint.ts';
import { failureOfEvent } from './failures.ts';
import { invoke } from './request.ts';
import { responsesReader } from './responses.ts';

const namedModels = async (machine: Machine) => (machine.settings.models ?? []).map((id) => modelOf(id, machine));

/** Neither protocol's events mean anything in the other, so one reader follows both. */
function reader(call: Call): Reader {
  const chat = chatReader(call);
  const responses = responsesReader(call);
  return { event: (event) => failureOfEvent(event) ?? responses(event) ?? chat.event(event), end: chat.end };
}

export const driver: Driver = {
  defaultModels: namedModels,
  namedModel: async (id, machine) => modelOf(id, machine),
  catalogue: namedModels,
  login: async (machine) => login(machine),
  billing: (_model, machine) => billing(machine),
  rejectedFlags: async () => [],
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
