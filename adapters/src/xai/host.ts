import { join, resolve } from 'node:path';
import { manifestIn, skillIn } from '../common/skill.ts';
import type { Host } from '../host.ts';
import { slots } from '../host.ts';
import type { Machine } from '../types.ts';
import { grokHome } from './config.ts';

const folder = (machine: Machine) => resolve(grokHome(machine));

export const host: Host = {
  name: 'grok',
  label: 'Grok',
  markers: ['GROK_AGENT', 'GROK_SESSION_ID'],
  processNames: ['grok', 'grok-native'],
  mcpClient: /^grok/i,
  sandbox: {
    hint: '__GROK_INSIDE_BWRAP',
    fix: 'Ask the user to run this command in a terminal, or to start Grok with a sandbox profile that allows the network.',
  },
  authors: () => ['xai'],
  order: () => slots('codex', 'claude', 'pi', 'antigravity'),
  // It runs the hooks in Claude Code's settings as if they were its own.
  sentHook: (payload) => 'hookEventName' in payload,
  wiring: {
    folder,
    invocation: '/adversarial-review',
    variables: ['GROK_HOME', 'XAI_API_KEY', 'GROK_XAI_API_BASE_URL', /^(GROK|XAI)_/],
    features: {
      // Grok also loads Claude's plugins, and of two skills with one name it calls neither. An empty plugin of its own
      // takes the place of Claude's, whenever that one is installed.
      skill: (kit, machine) => [
        skillIn(folder(machine), kit),
        manifestIn(join(folder(machine), 'plugins', kit.skill.name), kit),
      ],
      mcp: ({ mcp }, machine) => [
        { path: join(folder(machine), 'config.toml'), key: ['mcp_servers', mcp.name], value: mcp.server },
      ],
    },
  },
};
