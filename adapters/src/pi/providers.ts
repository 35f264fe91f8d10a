import { NOBODY, onAmbientKey, onKey, onPlan } from '../common/bill.ts';
import { pickEnv } from '../common/env.ts';
import { providerOf } from '../common/vendors.ts';
import type { Bill, Env, Machine, Model } from '../types.ts';
import { readSetup, type Setup } from './setup.ts';

// The providers whose variables are not just NAME_API_KEY.
const VARIABLES: readonly (readonly [provider: RegExp, variables: RegExp])[] = [
  [/^anthropic$/, /^ANTHROPIC_(API_KEY|O?AUTH_TOKEN|IDENTITY_TOKEN_FILE|\w+_ID)$/],
  [/^amazon-bedrock$/, /^AWS_/],
  [/^azure/, /^AZURE_OPENAI_/],
  [/^cloudflare-/, /^CLOUDFLARE_(API_KEY|ACCOUNT_ID|GATEWAY_ID)$/],
  [/^github-copilot$/, /^COPILOT_GITHUB_TOKEN$/],
  [/^google$/, /^GEMINI_API_KEY$/],
  [/^google-vertex$/, /^(GOOGLE_CLOUD_\w+|GCLOUD_PROJECT|GOOGLE_APPLICATION_CREDENTIALS)$/],
  [/^huggingface$/, /^HF_TOKEN$/],
  [/^kimi-coding$/, /^KIMI_API_KEY$/],
  [/^moonshotai/, /^MOONSHOT_API_KEY$/],
  [/^opencode/, /^OPENCODE_API_KEY$/],
  [/^qwen-token-plan/, /^QWEN_TOKEN_PLAN_/],
  [/^vercel-ai-gateway$/, /^AI_GATEWAY_API_KEY$/],
];
// These logins are no subscription, whatever plan the account has.
const PAID_LOGINS: Record<string, string> = {
  anthropic: 'paid per token as extra usage',
  openrouter: 'which is a key, paid per token',
};
const PI_SETTINGS = ['PI_PACKAGE_DIR', 'PI_CACHE_RETENTION'];

function builtInVariables(provider: string, env: Env): Env {
  const listed = VARIABLES.find(([name]) => name.test(provider))?.[1];
  return pickEnv(env, [listed ?? `${provider.toUpperCase().replaceAll('-', '_')}_API_KEY`]);
}

/** Both files may refer to variables as `$NAME`, inside a `!command` too. Older versions took a bare name. */
function namedVariables(provider: string, { credentials, definitions }: Setup, env: Env): Env {
  const text = JSON.stringify([credentials[provider], definitions[provider]]);
  const names = [...text.matchAll(/(?:\$\{?|"(?:apiKey|key)":")(\w+)/g)].map(([, name = '']) => name);
  return pickEnv(env, names);
}

function hasLogin(provider: string, setup: Setup): boolean {
  return setup.credentials[provider]?.type === 'oauth';
}

export const hasPlan = (provider: string, setup: Setup) => hasLogin(provider, setup) && !PAID_LOGINS[provider];

/** True when the user wants to pay by key, though Pi would prefer its login. */
export function skipsLogin(provider: string, setup: Setup, machine: Machine): boolean {
  const hasKey = hasVariables(provider, machine) || Boolean(setup.definitions[provider]?.apiKey);
  return machine.settings.billing === 'key' && hasLogin(provider, setup) && hasKey;
}

function usesLogin(provider: string, setup: Setup, machine: Machine): boolean {
  return hasLogin(provider, setup) && !skipsLogin(provider, setup, machine);
}

/** The variables of these providers, and of no other. */
export function providerEnv(providers: readonly string[], setup: Setup, machine: Machine): Env {
  const each = providers.map((provider) => {
    const onLogin = usesLogin(provider, setup, machine);
    return {
      ...(!onLogin && builtInVariables(provider, machine.env)),
      ...namedVariables(provider, setup, machine.env),
    };
  });
  return Object.assign(pickEnv(machine.env, PI_SETTINGS), { PI_CODING_AGENT_DIR: setup.folder }, ...each);
}

export function hasVariables(provider: string, { env }: Machine): boolean {
  return Object.keys(builtInVariables(provider, env)).length > 0;
}

export function billing(model: Model, machine: Machine): Bill {
  const setup = readSetup(machine);
  const provider = providerOf(model.id);
  if (usesLogin(provider, setup, machine)) {
    const login = `your ${provider} login in Pi`;
    return hasPlan(provider, setup) ? onPlan(login) : onKey(`${login}, ${PAID_LOGINS[provider]}`);
  }
  if (setup.credentials[provider] && !hasLogin(provider, setup)) return onKey(`the ${provider} key saved in Pi`);
  if (setup.definitions[provider]?.apiKey) return onKey(`the ${provider} key in Pi's models.json`);
  const [variable] = Object.keys(builtInVariables(provider, machine.env));
  return variable ? onAmbientKey(`the ${provider} account of ${variable}`) : NOBODY;
}
