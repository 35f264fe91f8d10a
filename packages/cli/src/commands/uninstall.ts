import { GATES } from '@adv-review/core/idle';
import { defineCommand } from '../command.ts';
import { choice, json, toggle } from '../flags.ts';

export const uninstall = defineCommand({
  usage: 'uninstall [hosts..]',
  summary: 'Remove what install wrote',
  positionals: { hosts: 'claude, codex, grok, pi or antigravity (default: all)' },
  flags: {
    allow: toggle('Only the approval rule'),
    mcp: toggle('Only the MCP server'),
    gate: { ...choice('Only this gate; pre-push in this repository alone', GATES), array: true },
    ...json,
  },
  examples: [
    ['uninstall', 'Everything; stored runs stay'],
    ['uninstall codex --allow', 'Have Codex ask before each review again'],
  ],
  async run({ hosts = [], json, ...flags }, context) {
    const { uninstall } = await import('@adv-review/core');
    const { presentChanges } = await import('../changes.ts');
    return presentChanges(await uninstall({ ...flags, hosts: [hosts].flat() }, context), json);
  },
});
