import { defineCommand } from '../command.ts';
import { json, toggle } from '../flags.ts';
import { featuresIn } from '../install/features.ts';

export const install = defineCommand({
  usage: 'install [hosts..]',
  summary: 'Add the skill to your coding agents, or bring it up to date',
  positionals: { hosts: 'Which agents (default: every one that is found)' },
  flags: {
    allow: toggle("Also let the review commands out of the host's sandbox without asking"),
    mcp: toggle('Also register the MCP server'),
    ...json,
  },
  examples: [
    ['install', 'Every host that is found'],
    ['install codex --allow', 'Codex, with reviews approved for good'],
  ],
  async run({ hosts = [], json, ...flags }, context) {
    const { install } = await import('../install/install.ts');
    const { presentOutcome } = await import('../install/changes.ts');
    return presentOutcome(install([hosts].flat(), featuresIn(flags), context), json);
  },
});
