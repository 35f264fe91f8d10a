import { join } from 'node:path';
import * as z from 'zod/mini';
import { hookEntry } from '../common/hook-protocol.ts';
import { parseJson } from '../common/json.ts';
import { manifestIn } from '../common/pieces.ts';
import type { Machine } from '../types.ts';
import type { Kit, Piece, Wiring } from '../wiring.ts';
import { configFolder, stateFile } from './settings.ts';

const settingsFile = (machine: Machine) => join(configFolder(machine), 'settings.json');

function hasMarketplacePlugin(name: string, machine: Machine): boolean {
  const Settings = z.object({ enabledPlugins: z.record(z.string(), z.unknown()) });
  const settings = parseJson(machine.readFile(settingsFile(machine)), Settings);
  return Object.entries(settings?.enabledPlugins ?? {}).some(
    ([id, enabled]) => enabled && id.startsWith(`${name}@`) && id !== `${name}@skills-dir`,
  );
}

/** A folder under skills/ with a manifest loads as a plugin, which gives the skill the same name as the marketplace's. */
function plugin(kit: Kit, machine: Machine): Piece[] {
  const { name, text } = kit.skill;
  if (hasMarketplacePlugin(name, machine)) return [];
  const folder = join(configFolder(machine), 'skills', name);
  // Claude takes a command for a skill. Grok, which collects every SKILL.md under this folder, does not.
  return [manifestIn(folder, kit), { path: join(folder, 'commands', `${name}.md`), text }];
}

export const wiring: Wiring = {
  folder: configFolder,
  invocation: '/adversarial-review:adversarial-review',
  variables: [
    'CLAUDE_CONFIG_DIR',
    ...['API_KEY', 'AUTH_TOKEN', 'BASE_URL', 'CUSTOM_HEADERS', 'MODEL'].map((name) => `ANTHROPIC_${name}`),
    ...['OAUTH_TOKEN', 'USE_BEDROCK', 'USE_VERTEX', 'USE_FOUNDRY'].map((name) => `CLAUDE_CODE_${name}`),
    /^(ANTHROPIC|AWS|AZURE|GOOGLE|GCLOUD|CLOUDSDK|CLOUD_ML|VERTEX_REGION)_/,
    /^CLAUDE_CODE_(USE|SKIP|OAUTH|CLIENT|CERT|PROXY|DISABLE|EXTRA|MAX)_/,
  ],
  features: {
    skill: plugin,
    stop: (kit, machine) => [hookEntry(settingsFile(machine), 'Stop', 'stop', kit)],
    plan: (kit, machine) => [hookEntry(settingsFile(machine), 'PreToolUse', 'plan', kit, 'ExitPlanMode')],
    mcp: ({ mcp }, machine) => [
      { path: stateFile(machine), key: ['mcpServers', mcp.name], value: { type: 'stdio', ...mcp.server } },
    ],
  },
};
