import type { Reviewer } from '../types.ts';

const SET_UP =
  'ADVERSARIAL_REVIEW_API_BASE_URL=https://api.x.ai/v1 ADVERSARIAL_REVIEW_API_KEY_VARIABLE=XAI_API_KEY ADVERSARIAL_REVIEW_API_MODEL=<model>';

export const reviewer: Reviewer = {
  name: 'api',
  aliases: [],
  label: 'API',
  command: null,
  optIn: true,
  variables: {
    baseUrl: 'API_BASE_URL',
    keyVariable: 'API_KEY_VARIABLE',
    models: 'API_MODEL',
    protocol: 'API_PROTOCOL',
    vendor: 'API_VENDOR',
  },
  fixes: { install: SET_UP, login: SET_UP },
  // The real limit is the model's window: an endpoint either refuses a longer prompt, or its token count shows the cut.
  maxPromptBytes: 2_000_000,
  can: { readTree: false, resume: false, write: false, search: ['web', 'x', 'both'] },
  driver: async () => (await import('./driver.ts')).driver,
};
