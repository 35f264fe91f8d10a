import { modelOf } from '../common/vendors.ts';
import type { Machine, Reviewer } from '../types.ts';
import { billing, login, SET_UP } from './endpoint.ts';
import { reader } from './events.ts';
import { invoke } from './request.ts';

const namedModels = async (machine: Machine) => (machine.settings.models ?? []).map((id) => modelOf(id, machine));

export const reviewer: Reviewer = {
  name: 'api',
  aliases: [],
  label: 'API',
  command: null,
  optIn: true,
  variables: {
    baseUrl: 'API_BASE_URL',
    keyVariable: 'API_KEY_VARIABLE',
    models: 'API_MODEL',
    protocol: 'API_PROTOCOL',
    vendor: 'API_VENDOR',
  },
  fixes: { install: SET_UP, login: SET_UP },
  // The real limit is the model's window: an endpoint either refuses a longer prompt, or its token count shows the cut.
  maxPromptBytes: 2_000_000,
  can: { useTools: true, resume: false, search: ['web', 'x', 'both'] },
  defaultModels: namedModels,
  namedModel: async (id, machine) => modelOf(id, machine),
  catalogue: namedModels,
  login: async (machine) => login(machine),
  billing: (_model, machine) => billing(machine),
  rejectedFlags: async () => [],
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
