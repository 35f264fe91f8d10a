import type { Env } from '../types.ts';

const ALIAS = /^(default|best|opusplan|opus|sonnet|haiku|fable)(\[.*\])?$/;

/** The tiers that an alias may use. Undefined for a model's own id. */
export function tiersOf(model = 'default'): string[] | undefined {
  const alias = ALIAS.exec(model)?.[1];
  if (!alias) return undefined;
  return /^(default|best|opusplan)$/.test(alias) ? ['opus', 'sonnet'] : [alias];
}

/** The model that the user has put in a tier's place. */
export const standInFor = (tier: string, env: Env) => env[`ANTHROPIC_DEFAULT_${tier.toUpperCase()}_MODEL`];
