import type { Reviewer } from '../types.ts';
import { login, rejectedFlags } from './checks.ts';
import { reader } from './events.ts';
import { invoke } from './invocation.ts';
import { catalogue, defaultModels, namedModel } from './models.ts';
import { billingOf, providerOf } from './provider.ts';

// Its Windows sandbox is another mechanism, which has not been shown to hold reads to a tree.
const hasSandbox = process.platform !== 'win32';

export const reviewer: Reviewer = {
  name: 'codex',
  aliases: [],
  label: 'Codex',
  command: 'codex',
  variables: { models: 'CODEX_MODELS' },
  fixes: { install: 'npm install -g @openai/codex', login: 'codex login' },
  maxPromptBytes: 1_048_576,
  can: { readTree: hasSandbox, resume: true, write: hasSandbox, search: ['web'] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (_model, machine) => billingOf(providerOf(machine)),
  rejectedFlags,
  invoke,
  reader,
};
