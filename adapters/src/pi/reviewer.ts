import type { Reviewer } from '../types.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';
import { billing } from './providers.ts';

export const reviewer: Reviewer = {
  name: 'pi',
  aliases: [],
  label: 'Pi',
  command: 'pi',
  variables: { models: 'PI_MODELS', effort: 'PI_THINKING' },
  fixes: { install: 'npm install -g @earendil-works/pi-coding-agent', login: 'pi auth login xai' },
  maxPromptBytes: 1_100_000,
  can: { readTree: true, resume: true, write: true, search: [] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing,
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
