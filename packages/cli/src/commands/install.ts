import { defineCommand } from '../command.ts';
import { choice, json, toggle } from '../flags.ts';
import { choiceIn, GATES } from '../install/features.ts';

export const install = defineCommand({
  usage: 'install [hosts..]',
  summary: 'Add the skill to your coding agents, or bring it up to date',
  positionals: { hosts: 'Which agents (default: every one that is found)' },
  flags: {
    allow: toggle("Also let the review commands out of the host's sandbox without asking"),
    mcp: toggle('Also register the MCP server'),
    gate: { ...choice('Also review each stop of the agent, each plan, or each push from here', GATES), array: true },
    strict: toggle('Have that gate also block when the review could not take place'),
    ...json,
  },
  examples: [
    ['install', 'Every host that is found'],
    ['install codex --allow', 'Codex, with reviews approved for good'],
    ['install claude --gate stop --gate plan', 'Claude Code, with its work and plans reviewed'],
  ],
  async run({ hosts = [], json, ...flags }, context) {
    const { install } = await import('../install/install.ts');
    const { presentOutcome } = await import('../install/changes.ts');
    return presentOutcome(await install([hosts].flat(), choiceIn(flags), context), json);
  },
});
