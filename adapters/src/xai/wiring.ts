import { join, resolve } from 'node:path';
import { manifestIn, skillIn } from '../common/pieces.ts';
import type { Machine } from '../types.ts';
import type { Wiring } from '../wiring.ts';
import { grokHome } from './config.ts';

const folder = (machine: Machine) => resolve(grokHome(machine));

export const wiring: Wiring = {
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
};
