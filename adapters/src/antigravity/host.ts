import { join } from 'node:path';
import { skillIn } from '../common/skill.ts';
import type { Host } from '../host.ts';
import { slots } from '../host.ts';
import type { Machine } from '../types.ts';

const folder = ({ home }: Machine) => join(home, '.gemini', 'antigravity-cli');

export const host: Host = {
  name: 'antigravity',
  label: 'Antigravity',
  markers: ['ANTIGRAVITY_AGENT', 'ANTIGRAVITY_CONVERSATION_ID'],
  processNames: ['agy', 'antigravity'],
  mcpClient: /^antigravity/i,
  authors: () => ['google'],
  hidesModel: true,
  order: () => slots('codex', 'claude', 'xai', 'pi'),
  wiring: {
    folder,
    invocation: '/adversarial-review',
    variables: ['GEMINI_API_KEY', /^(GOOGLE|AGY)_/, 'CLOUD_CODE_URL', 'CLOUDSDK_CONFIG'],
    features: {
      skill: (kit, machine) => [skillIn(folder(machine), kit)],
      mcp: ({ mcp }, { home }) => [
        { path: join(home, '.gemini', 'config', 'mcp_config.json'), key: ['mcpServers', mcp.name], value: mcp.server },
      ],
    },
  },
};
