import type { Reviewer } from '../types.ts';
import { login, rejectedFlags } from './checks.ts';
import { reader } from './events.ts';
import { invoke } from './invocation.ts';
import { catalogue, defaultModels, namedModel } from './models.ts';
import { providerOf } from './provider.ts';

export const reviewer: Reviewer = {
  name: 'claude',
  aliases: [],
  label: 'Claude Code',
  command: 'claude',
  variables: { models: 'CLAUDE_MODELS' },
  fixes: { install: 'npm install -g @anthropic-ai/claude-code', login: 'claude auth login' },
  maxPromptBytes: 1_200_000,
  can: { readTree: true, resume: true, write: true, search: ['web'] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing(model, machine) {
    const provider = providerOf(machine, model.vendor);
    return provider.kind === 'provider' ? provider.billing : 'unknown';
  },
  rejectedFlags,
  invoke,
  reader,
};
