import { onOther } from '../common/bill.ts';
import type { Bill, Machine, Reviewer, Vendor } from '../types.ts';
import { reader } from './events.ts';
import { invoke } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel, rejectedFlags } from './probes.ts';
import { providerOf } from './provider.ts';

export { host } from './host.ts';

function billing(machine: Machine, vendor?: Vendor): Bill {
  const provider = providerOf(machine, vendor);
  return provider.kind === 'provider' ? provider.billing : onOther('unknown');
}

export const reviewer: Reviewer = {
  name: 'claude',
  aliases: [],
  label: 'Claude Code',
  command: 'claude',
  program: {
    package: '@anthropic-ai/claude-code',
    waitingArgs: ['--print', '--safe-mode', '--restricted'],
    keptFlags: ['--settings', '--setting-sources'],
    droppedFlags:
      /^(-[cdnp]|--.*(permission|tools|prompt|mcp-config|plugin|debug|chrome).*|--(add-dir|agents|autocompact|bare|betas|brief|continue|disable-slash-commands|effort|fallback-model|ide|max-.*|name|no-.*|verbose))$/i,
  },
  variables: { models: 'CLAUDE_MODELS' },
  fixes: { install: 'npm install -g @anthropic-ai/claude-code', login: 'claude auth login', update: 'claude update' },
  oldestVersion: '2.1.248',
  maxPromptBytes: 1_200_000,
  can: { useTools: true, resume: true, search: ['web'] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing: (model, machine) => billing(machine, model.vendor),
  hasLogin: (machine) => billing(machine).kind === 'plan',
  rejectedFlags,
  invoke,
  reader,
};
