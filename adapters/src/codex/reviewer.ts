import type { Reviewer } from '../types.ts';

// Its Windows sandbox is another mechanism, which has not been shown to hold reads to a tree.
const hasSandbox = process.platform !== 'win32';

export const reviewer: Reviewer = {
  name: 'codex',
  aliases: [],
  label: 'Codex',
  command: 'codex',
  variables: { models: 'CODEX_MODELS' },
  fixes: { install: 'npm install -g @openai/codex', login: 'codex login', update: 'codex update' },
  oldestVersion: '0.152.0',
  maxPromptBytes: 1_048_576,
  can: { readTree: hasSandbox, resume: true, write: hasSandbox, search: ['web'] },
  driver: async () => (await import('./driver.ts')).driver,
};
