import { join, resolve } from 'node:path';
import { skillIn } from '../common/skill.ts';
import { UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Host } from '../host.ts';
import { slots } from '../host.ts';
import type { Machine } from '../types.ts';
import { readSetup } from './setup.ts';

const folder = (machine: Machine) => resolve(readSetup(machine).folder);

export const host: Host = {
  name: 'pi',
  label: 'Pi',
  markers: ['PI_CODING_AGENT', 'PI_SESSION_ID'],
  processNames: ['pi'],
  mcpClient: /^pi\b/i,
  authors: (env) => [vendorOf(`${env.PI_PROVIDER ?? ''}/${env.PI_MODEL ?? ''}`)].filter((v) => v !== UNKNOWN_VENDOR),
  order: () => slots('codex', 'claude', 'xai', 'antigravity'),
  wiring: {
    folder,
    invocation: '/skill:adversarial-review',
    variables: ['PI_CODING_AGENT_DIR', 'PI_PACKAGE_DIR', /_API_KEY$/, /^CLOUDFLARE_/, /^(HF|COPILOT_GITHUB)_TOKEN$/],
    features: {
      skill: (kit, machine) => [skillIn(folder(machine), kit)],
      mcp: ({ mcp }, machine) => [
        { path: join(folder(machine), 'mcp.json'), key: ['mcpServers', mcp.name], value: mcp.server },
      ],
    },
  },
};
