import { InputError } from '@adv-review/core/context';
import { defineCommand } from '../command.ts';

export const mcp = defineCommand({
  usage: 'mcp',
  summary: 'Not built yet',
  flags: {},
  examples: [],
  run: () => Promise.reject(new InputError('mcp is not built yet.')),
});
