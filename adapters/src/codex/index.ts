import type { Reviewer } from '../types.ts';
import { reader } from './events.ts';
import { invoke, login, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, namedModel } from './models.ts';
import { billingOf, providerOf } from './provider.ts';

export { host } from './host.ts';

export const reviewer: Reviewer = {
  name: 'codex',
  aliases: [],
  label: 'Codex',
  command: 'codex',
  program: {
    package: '@openai/codex',
    waitingArgs: ['exec', '-'],
    keptFlags: ['-c', '--config', '-p', '--profile', '--oss', '--local-provider', '--enable', '--disable'],
    droppedFlags:
      /^(-[saC]|--(sandbox|yolo|full-auto|dangerously-.*|ask-for-approval|approve-for-me|search|cd|add-dir|no-.*|color|json|strict-config|skip-git-repo-check|trust|ephemeral|ignore-rules))$/,
  },
  variables: { models: 'CODEX_MODELS' },
  fixes: { install: 'npm install -g @openai/codex', login: 'codex login', update: 'codex update' },
  oldestVersion: '0.152.0',
  maxPromptBytes: 1_048_576,
  can: { useTools: true, resume: true, search: ['web'] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) => billingOf(providerOf(machine)),
  hasLogin: (machine) => billingOf(providerOf(machine)).kind === 'plan',
  rejectedFlags,
  invoke,
  reader,
};
