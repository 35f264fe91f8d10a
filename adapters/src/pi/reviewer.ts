import type { Reviewer } from '../types.ts';
import { program } from './wrapper.ts';

export const reviewer: Reviewer = {
  name: 'pi',
  aliases: [],
  label: 'Pi',
  command: 'pi',
  program,
  variables: { models: 'PI_MODELS', effort: 'PI_THINKING' },
  fixes: {
    install: 'npm install -g @earendil-works/pi-coding-agent',
    login: 'pi auth login xai',
    update: 'pi update self',
  },
  oldestVersion: '1.3.0',
  maxPromptBytes: 1_100_000,
  can: { readTree: true, resume: true, write: true, search: [] },
  driver: async () => (await import('./driver.ts')).driver,
};
