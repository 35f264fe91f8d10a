import { GATES } from '@adv-review/core/idle';
import { defineCommand } from '../command.ts';
import { choice, json, toggle } from '../flags.ts';

export const install = defineCommand({
  usage: 'install [hosts..]',
  summary: 'Add the skill to your coding agents, or bring it up to date',
  positionals: { hosts: 'claude, codex, grok, pi or antigravity (default: every one that is found)' },
  flags: {
    allow: toggle("Also let the review commands out of Codex's sandbox without asking"),
    mcp: toggle('Also register the MCP server'),
    gate: { ...choice('Also review each stop of the agent, each plan, or each push from here', GATES), array: true },
    strict: toggle('Have that gate also block when the review could not take place'),
    ...json,
  },
  examples: [
    ['install', 'Every host that is found'],
    ['install codex --allow', 'Codex, with reviews approved for good'],
    ['install claude --gate stop', 'Claude Code, with each turn reviewed'],
    ['install --gate pre-push', 'A review of each push from here'],
  ],
  async run({ hosts = [], json, ...flags }, context) {
    const { install } = await import('@adv-review/core');
    const { presentChanges } = await import('../changes.ts');
    return presentChanges(await install({ ...flags, hosts: [hosts].flat() }, context), json);
  },
});
