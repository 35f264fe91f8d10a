import type { Reviewer } from '../types.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { billing, catalogue, defaultModels, login, namedModel } from './models.ts';

export { host } from './host.ts';

export const reviewer: Reviewer = {
  name: 'antigravity',
  aliases: ['agy'],
  label: 'Antigravity',
  command: 'agy',
  variables: { models: 'ANTIGRAVITY_MODELS', command: 'ANTIGRAVITY_CMD' },
  fixes: { install: 'curl -fsSL https://antigravity.google/cli/install.sh | bash', login: 'agy' },
  oldestVersion: '1.3.4',
  // Past about 192,000 bytes it drops the tail, and still reports success.
  maxPromptBytes: 150_000,
  // Only the user's own settings can approve an MCP server for it, short of approving everything.
  can: { useTools: false, resume: true, search: [] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) => billing(machine),
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
