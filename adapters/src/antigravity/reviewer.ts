import type { Reviewer } from '../types.ts';
import { usesKey } from './environment.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';

export const reviewer: Reviewer = {
  name: 'antigravity',
  aliases: ['agy'],
  label: 'Antigravity',
  command: 'agy',
  variables: { models: 'ANTIGRAVITY_MODELS', command: 'ANTIGRAVITY_CMD' },
  fixes: { install: 'curl -fsSL https://antigravity.google/cli/install.sh | bash', login: 'agy' },
  // Past about 192,000 bytes it drops the tail, and still reports success.
  maxPromptBytes: 150_000,
  can: { readTree: false, resume: true, write: false, search: [] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) => (usesKey(machine) ? 'GEMINI_API_KEY, paid per token' : 'your Antigravity login'),
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
