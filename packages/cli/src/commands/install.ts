import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const install = defineCommand({
  usage: 'install',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('install is not built yet.')),
});
