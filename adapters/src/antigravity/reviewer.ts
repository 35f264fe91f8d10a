import type { Reviewer } from '../types.ts';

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
  can: { readTree: false, resume: true, write: false, search: [] },
  driver: async () => (await import('./driver.ts')).driver,
};
