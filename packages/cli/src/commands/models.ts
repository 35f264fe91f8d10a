import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const models = defineCommand({
  usage: 'models',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('models is not built yet.')),
});
