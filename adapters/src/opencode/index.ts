import type { Reviewer } from '../types.ts';
import { billing } from './environment.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';
import { readSetup } from './setup.ts';

export { host } from './host.ts';

export const reviewer: Reviewer = {
  name: 'opencode',
  aliases: [],
  label: 'OpenCode',
  command: 'opencode',
  program: {
    package: 'opencode-ai',
    waitingArgs: ['run', '--pure'],
    keptFlags: [],
    droppedFlags: /^--(print-logs|log-level|pure|auto|dangerously-.*|thinking|variant|port|dir|title)$/,
  },
  // It offers free hosted models without any login, and code must never go there by surprise.
  optIn: true,
  variables: { models: 'OPENCODE_MODELS' },
  fixes: { install: 'npm install -g opencode-ai', login: 'opencode auth login', update: 'opencode upgrade' },
  oldestVersion: '1.17.0',
  maxPromptBytes: 1_100_000,
  can: { useTools: true, resume: true, search: [] },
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
