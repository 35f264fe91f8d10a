import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const post = defineCommand({
  usage: 'post',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('post is not built yet.')),
});
