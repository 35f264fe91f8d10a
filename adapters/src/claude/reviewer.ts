import type { Reviewer } from '../types.ts';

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
  can: { readTree: true, resume: true, write: true, search: ['web'] },
  driver: async () => (await import('./driver.ts')).driver,
};
