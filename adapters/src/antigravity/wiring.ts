import { join } from 'node:path';
import { skillIn } from '../common/pieces.ts';
import type { Machine } from '../types.ts';
import type { Wiring } from '../wiring.ts';

const folder = ({ home }: Machine) => join(home, '.gemini', 'antigravity-cli');

export const wiring: Wiring = {
  folder,
  invocation: '/adversarial-review',
  variables: ['GEMINI_API_KEY', /^(GOOGLE|AGY)_/, 'CLOUD_CODE_URL', 'CLOUDSDK_CONFIG'],
  features: {
    skill: (kit, machine) => [skillIn(folder(machine), kit)],
    mcp: ({ mcp }, { home }) => [
      { path: join(home, '.gemini', 'config', 'mcp_config.json'), key: ['mcpServers', mcp.name], value: mcp.server },
    ],
  },
};
