import type { Machine, Model, Vendor } from '../types.ts';

export const UNKNOWN_VENDOR = 'unknown';

// Resellers put their own name first (`openrouter/x-ai/grok-4`, `us.anthropic.claude-...`), so families match anywhere.
const FAMILIES: readonly (readonly [Vendor, RegExp])[] = [
  ['deepseek', /deepseek/],
  ['anthropic', /claude|\b(opus|sonnet|haiku|fable)\b/],
  ['xai', /grok/],
  ['google', /gemini|gemma/],
  ['moonshot', /kimi|moonshot/],
  ['alibaba', /qwen|\bqwq/],
  ['zai', /\bglm/],
  ['minimax', /minimax/],
  ['mistral', /mistral|mixtral|codestral|devstral|magistral|ministral/],
  ['nvidia', /nemotron/],
  ['meta', /\b(code)?llama/],
  ['xiaomi', /\bmimo/],
  ['amazon', /\bnova-/],
  ['cohere', /\bcommand-/],
  ['microsoft', /\bphi-?\d/],
  ['openai', /gpt|codex|\bo\d(-|$)/],
];

export const vendors: readonly Vendor[] = FAMILIES.map(([vendor]) => vendor);

/** The maker of a model, from an id such as `gpt-5.5` or `opencode-go/kimi-k3`. The last part of a path counts most. */
export function vendorOf(modelId: string): Vendor {
  for (const part of modelId.toLowerCase().split('/').reverse()) {
    const family = FAMILIES.find(([vendor, pattern]) => vendor === part || pattern.test(part));
    if (family) return family[0];
  }
  return UNKNOWN_VENDOR;
}

/** The id tells the vendor where it can; the user's `vendor` setting speaks for the rest. */
export function modelOf(id: string, { settings }: Machine): Model {
  const vendor = vendorOf(id);
  return { id, vendor: vendor === UNKNOWN_VENDOR ? (settings.vendor ?? vendor) : vendor };
}

/** For a tool that names its models `provider/model`. */
export const providerOf = (id: string | null) => id?.split('/')[0] ?? '';
