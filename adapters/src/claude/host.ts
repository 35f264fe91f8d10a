import { join } from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { manifestIn } from '../common/skill.ts';
import { UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Addition, Host, Kit } from '../host.ts';
import { slots } from '../host.ts';
import type { Env, Machine, Vendor } from '../types.ts';
import { hookEntry, hooks } from './hooks.ts';
import { configFolder, stateFile } from './settings.ts';

const ALIAS = /^(default|best|opusplan|opus|sonnet|haiku|fable)(\[.*\])?$/;

/** The tiers that an alias may use. Undefined for a model's own id. */
export function tiersOf(model = 'default'): string[] | undefined {
  const alias = ALIAS.exec(model)?.[1];
  if (!alias) return undefined;
  return /^(default|best|opusplan)$/.test(alias) ? ['opus', 'sonnet'] : [alias];
}

/** The model that the user has put in a tier's place. */
export const standInFor = (tier: string, env: Env) => env[`ANTHROPIC_DEFAULT_${tier.toUpperCase()}_MODEL`];

/** Claude Code can be pointed at other vendors' models. Every model that a session may use counts. */
function authors(env: Env): Vendor[] {
  const remapped = Object.entries(env).flatMap(([name, id]) =>
    id && /^ANTHROPIC_DEFAULT_[A-Z]+_MODEL$/.test(name) ? [id] : [],
  );
  const chosen = env.ANTHROPIC_MODEL || 'default';
  const main = tiersOf(chosen)?.map((tier) => standInFor(tier, env) || tier) ?? [chosen];
  // An id that names no family, such as a Bedrock profile, is most likely Anthropic's.
  const vendors = [...main, ...remapped].map(vendorOf).map((each) => (each === UNKNOWN_VENDOR ? 'anthropic' : each));
  return [...new Set(vendors)];
}

const settingsFile = (machine: Machine) => join(configFolder(machine), 'settings.json');

function hasMarketplacePlugin(name: string, machine: Machine): boolean {
  const Settings = z.object({ enabledPlugins: z.record(z.string(), z.unknown()) });
  const settings = parseJson(machine.readFile(settingsFile(machine)), Settings);
  return Object.entries(settings?.enabledPlugins ?? {}).some(
    ([id, enabled]) => enabled && id.startsWith(`${name}@`) && id !== `${name}@skills-dir`,
  );
}

/** A folder under skills/ with a manifest loads as a plugin, which gives the skill the same name as the marketplace's. */
function plugin(kit: Kit, machine: Machine): Addition[] {
  const { name, text } = kit.skill;
  if (hasMarketplacePlugin(name, machine)) return [];
  const folder = join(configFolder(machine), 'skills', name);
  // Claude takes a command for a skill. Grok, which collects every SKILL.md under this folder, does not.
  return [manifestIn(folder, kit), { path: join(folder, 'commands', `${name}.md`), text }];
}

export const host: Host = {
  name: 'claude',
  label: 'Claude Code',
  markers: ['CLAUDECODE', 'CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SESSION_ID'],
  processNames: ['claude'],
  mcpClient: /^claude/i,
  sandbox: {
    hint: 'SANDBOX_RUNTIME',
    proxied: true,
    fix: 'Run the same command again with dangerouslyDisableSandbox set to true, so that the user can approve it. To approve reviews once and for all, the user can add "adv-review *" to sandbox.excludedCommands in Claude Code\'s settings.',
  },
  authors,
  order: (artifact) =>
    artifact === 'code' ? slots('xai', 'codex', 'pi', 'antigravity') : slots('codex', 'xai', 'pi', 'antigravity'),
  hooks,
  wiring: {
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
  },
};
