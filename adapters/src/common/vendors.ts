import type { Machine, Model, Vendor } from '../types.ts';

export const UNKNOWN_VENDOR = 'unknown';

// Resellers put their own name first (`openrouter/x-ai/grok-4`, `us.anthropic.claude-...`), so families match anywhere.
const FAMILIES: readonly (readonly [Vendor, RegExp])[] = [
  ['deepseek', /deepseek/],
  ['anthropic', /claude|\b(opus|sonnet|haiku|fable|mythos)\b/],
  ['xai', /grok/],
  ['google', /gemini|gemma/],
  ['moonshot', /kimi|moonshot/],
  ['alibaba', /qwen|\bqwq/],
  ['zai', /\b(chat)?glm/],
  ['minimax', /minimax/],
  ['mistral', /mistral|mixtral|codestral|devstral|magistral|ministral/],
  ['nvidia', /nemotron/],
  ['meta', /\b(code)?llama|\bmuse[- ]spark/],
  ['xiaomi', /\bmimo/],
  ['amazon', /\bnova(-| (\d|micro|lite|pro|premier))/],
  ['cohere', /\bcommand(-| [ar]\b)/],
  ['microsoft', /\bphi[- ]?\d|\bmai[- ](\d|code|ds|think)/],
  ['anysphere', /\bcomposer([- ]?\d|$)/],
  ['cognition', /\bswe-\d/],
  ['bytedance', /doubao|\bseed[- ](\d|code|oss)/],
  ['baidu', /\bernie[- ]x?\d/],
  ['tencent', /hunyuan/],
  ['meituan', /longcat/],
  ['stepfun', /\bstep[- ]\d/],
  ['ibm', /\bgranite[- ]?\d/],
  // Copilot's Raptor is a tuned GPT.
  ['openai', /gpt|codex|\bo\d([- ]|$)|\braptor[- ]mini/],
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

const OTHER_NAMES: Record<string, Vendor> = { zhipu: 'zai', deepmind: 'google' };

/** For what a model says of itself, which may name only its maker: `a language model made by Google`. */
export function vendorNamed(name: string): Vendor {
  const words = name.toLowerCase().replace(/\b(open|x|z)[-. ]ai\b/g, '$1ai');
  const makers = words.split(/[\s()]+/).map((word) => vendorOf(OTHER_NAMES[word] ?? word.replace(/\.$|'s$/, '')));
  return [vendorOf(name), ...makers].find((vendor) => vendor !== UNKNOWN_VENDOR) ?? UNKNOWN_VENDOR;
}

/** The id tells the vendor where it can; the user's `vendor` setting speaks for the rest. */
export function modelOf(id: string, { settings }: Machine): Model {
  const vendor = vendorOf(id);
  return { id, vendor: vendor === UNKNOWN_VENDOR ? (settings.vendor ?? vendor) : vendor };
}

/** For a tool that names its models `provider/model`. */
export const providerOf = (id: string | null) => id?.split('/')[0] ?? '';
