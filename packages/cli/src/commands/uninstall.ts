import { uninstall, uninstallOptions } from '@adv-review/core';
import { presentChanges } from '../changes.ts';
import { defineCommand, json } from '../command.ts';

export default defineCommand({
  usage: 'uninstall [hosts..]',
  summary: 'Remove what install wrote',
  options: { ...uninstallOptions.shape, json },
  examples: [
    ['uninstall', 'Everything; stored runs stay'],
    ['uninstall codex --allow', 'Have Codex ask before each review again'],
  ],
  run: async (options, context) => presentChanges(await uninstall(options, context), options.json),
});
