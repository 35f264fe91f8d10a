import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const uninstall = defineCommand({
  usage: 'uninstall',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('uninstall is not built yet.')),
});
