import type { Reviewer } from '../types.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, HEADLESS, login, namedModel } from './models.ts';
import { billing } from './setup.ts';

export { host } from './host.ts';

export const reviewer: Reviewer = {
  // `copilot` is GitHub's reviewer of pull requests.
  name: 'copilot-cli',
  aliases: [],
  label: 'Copilot CLI',
  hasManyVendors: true,
  command: 'copilot',
  program: {
    package: '@github/copilot',
    waitingArgs: HEADLESS,
    keptFlags: [],
    droppedFlags:
      /^(-s|--(no-.*|(allow|deny|disable|add|enable|log)-.*|.*-tools|additional-mcp-config|yolo|autopilot|experimental|banner|silent|reasoning-effort|plugin-dir|screen-reader))$/,
  },
  variables: { models: 'COPILOT_MODELS' },
  fixes: { install: 'npm install -g @github/copilot', login: 'copilot login', update: 'copilot update' },
  oldestVersion: '1.0.102',
  // Past what the model takes, it stops before any request.
  maxPromptBytes: 1_000_000,
  can: { useTools: true, resume: true, search: [] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) => billing(machine),
  hasLogin: (machine) => billing(machine).kind === 'plan',
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
