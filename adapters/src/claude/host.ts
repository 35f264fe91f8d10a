import { slots } from '../common/slots.ts';
import { UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Env, Host, Vendor } from '../types.ts';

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
  wiring: async () => (await import('./wiring.ts')).wiring,
};
