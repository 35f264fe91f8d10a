import type { Reviewer } from '../types.ts';
import { hasLogin } from './config.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { billing, catalogue, defaultModel, login, namedModel } from './provider.ts';

export { host } from './host.ts';

export const reviewer: Reviewer = {
  name: 'xai',
  aliases: ['grok'],
  label: 'Grok',
  command: 'grok',
  program: {
    package: '@xai-official/grok',
    waitingArgs: ['--prompt-file=/dev/stdin'],
    keptFlags: [],
    droppedFlags:
      /^--(no-.*|yolo|always-approve|allow|deny|.*tools|permission-mode|sandbox|rules|system-prompt.*|.*effort|max-turns|cwd|debug.*|disable-web-search|fullscreen|minimal|verbatim)$/i,
  },
  variables: { models: 'GROK_MODELS' },
  fixes: { install: 'npm install -g @xai-official/grok', login: 'grok login', update: 'grok update' },
  oldestVersion: '1.0.5',
  // A 1 MB prompt arrives whole; Grok summarises one of 2 MB.
  maxPromptBytes: 1_100_000,
  can: { useTools: true, resume: true, search: ['web', 'x', 'both'] },
  defaultModels: async (machine) => [defaultModel(machine)],
  namedModel: async (id, machine) => namedModel(id, machine),
  catalogue,
  login,
  billing,
  hasLogin,
  rejectedFlags,
  invoke: async (call, machine) => invoke(call, machine),
  reader,
};
