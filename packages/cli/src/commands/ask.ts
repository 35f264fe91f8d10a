import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const ask = defineCommand({
  usage: 'ask',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('ask is not built yet.')),
});
