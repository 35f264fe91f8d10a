import { install, installOptions } from '@adv-review/core';
import { presentChanges } from '../changes.ts';
import { defineCommand, json } from '../command.ts';

export default defineCommand({
  usage: 'install [hosts..]',
  summary: 'Add the skill to your coding agents, or bring it up to date',
  options: { ...installOptions.shape, json },
  examples: [
    ['install', 'Every host that is found'],
    ['install codex --allow', 'Codex, with reviews approved for good'],
    ['install claude --gate stop', 'Claude Code, with each turn reviewed'],
    ['install --gate pre-push', 'A review of each push from here'],
  ],
  run: async (options, context) => presentChanges(await install(options, context), options.json),
});
