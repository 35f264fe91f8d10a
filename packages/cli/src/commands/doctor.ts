import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const doctor = defineCommand({
  usage: 'doctor',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('doctor is not built yet.')),
});
