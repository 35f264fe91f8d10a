import type { Reviewer } from '../types.ts';
import { billing } from './environment.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModel, login, namedModel } from './models.ts';

export const reviewer: Reviewer = {
  name: 'xai',
  aliases: ['grok'],
  label: 'Grok',
  command: 'grok',
  variables: { models: 'GROK_MODELS' },
  fixes: { install: 'npm install -g @xai-official/grok', login: 'grok login' },
  // A 1 MB prompt arrives whole; Grok summarises one of 2 MB.
  maxPromptBytes: 1_100_000,
  // No flags hold its read tools to one folder.
  can: { readTree: false, resume: true, write: false, search: ['web', 'x', 'both'] },
  defaultModels: async (machine) => [defaultModel(machine)],
  namedModel: async (id, machine) => namedModel(id, machine),
  catalogue,
  login,
  billing,
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
