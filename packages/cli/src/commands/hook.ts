import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const hook = defineCommand({
  usage: 'hook',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('hook is not built yet.')),
});
