import { join, resolve } from 'node:path';
import { skillIn } from '../common/pieces.ts';
import type { Machine } from '../types.ts';
import type { Wiring } from '../wiring.ts';
import { readSetup } from './setup.ts';

const folder = (machine: Machine) => resolve(readSetup(machine).folder);

export const wiring: Wiring = {
  folder,
  invocation: '/skill:adversarial-review',
  variables: ['PI_CODING_AGENT_DIR', 'PI_PACKAGE_DIR', /_API_KEY$/, /^CLOUDFLARE_/, /^(HF|COPILOT_GITHUB)_TOKEN$/],
  features: {
    skill: (kit, machine) => [skillIn(folder(machine), kit)],
    mcp: ({ mcp }, machine) => [
      { path: join(folder(machine), 'mcp.json'), key: ['mcpServers', mcp.name], value: mcp.server },
    ],
  },
};
