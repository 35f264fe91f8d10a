import { join } from 'node:path';
import * as z from 'zod/mini';
import { NOBODY, onKey, onOther, onPlan } from '../common/bill.ts';
import { pickEnv } from '../common/env.ts';
import { parseJson } from '../common/json.ts';
import { lenient } from '../common/lenient.ts';
import { providerOf } from '../common/vendors.ts';
import type { Bill, Env, Machine, Model } from '../types.ts';
import { folderOf, readSetup, type Setup } from './setup.ts';

const Catalogue = z.record(z.string(), lenient(z.object({ env: z.array(z.string()) })));
// The SDKs of these providers read more than the catalogue lists.
const SDK_VARIABLES: readonly (readonly [provider: RegExp, variables: RegExp])[] = [
  [/^amazon-bedrock/, /^AWS_/],
  [/^azure/, /^AZURE_/],
  [/^google-vertex/, /^(GOOGLE_(APPLICATION|CLOUD|VERTEX)|GCP|GCLOUD|VERTEX|CLOUDSDK)_/],
  [/^cloudflare/, /^(CLOUDFLARE|CF_AIG)_/],
  [/^gitlab/, /^GITLAB_/],
  [/^sap-ai-core/, /^AICORE_/],
];

const prefixOf = (name: string) => name.toUpperCase().replaceAll(/\W/g, '_');

/** The variables that can hold a provider's key: as the user names them, or the catalogue that OpenCode last fetched. */
function keyVariables(provider: string, { config }: Setup, machine: Machine): Env {
  const fetched = () =>
    machine.readFile(machine.env.OPENCODE_MODELS_PATH || join(folderOf('CACHE', machine), 'models.json'));
  const named = config.provider?.[provider]?.env ?? parseJson(fetched(), Catalogue)?.[provider]?.env;
  return pickEnv(machine.env, named ?? [`${prefixOf(provider)}_API_KEY`]);
}

function usesLogin(provider: string, setup: Setup, machine: Machine): boolean {
  if (setup.credentials[provider]?.type !== 'oauth') return false;
  if (machine.settings.billing !== 'key') return true;
  const hasKey = setup.config.provider?.[provider]?.options?.apiKey || keyVariable(provider, setup, machine);
  return !hasKey;
}

function keyVariable(provider: string, setup: Setup, machine: Machine): string | undefined {
  return Object.keys(keyVariables(provider, setup, machine)).find((name) => /KEY|TOKEN|CREDENTIALS/.test(name));
}

/** The variables of this provider, and of no other. */
export function providerEnv(provider: string, setup: Setup, machine: Machine): Env {
  const sdk = setup.config.provider?.[provider]?.npm?.replace('@ai-sdk/', '') ?? provider;
  const settings = SDK_VARIABLES.flatMap(([name, variables]) =>
    name.test(provider) || name.test(sdk) ? variables : [],
  );
  const common = pickEnv(machine.env, [...settings, `${prefixOf(sdk)}_BASE_URL`, 'OPENCODE_AUTH_CONTENT']);
  if (usesLogin(provider, setup, machine)) return common;
  // A login outranks every key, unless OpenCode is shown none. No other is shown: refreshing it would overwrite auth.json.
  const servers = Object.entries(setup.credentials).filter(([, { type }]) => type === 'wellknown');
  const hidesLogin = setup.credentials[provider]?.type === 'oauth';
  return {
    ...common,
    ...keyVariables(provider, setup, machine),
    ...(hidesLogin && { OPENCODE_AUTH_CONTENT: JSON.stringify(Object.fromEntries(servers)) }),
  };
}

export function billing(model: Model, machine: Machine): Bill {
  const setup = readSetup(machine);
  const provider = providerOf(model.id);
  if (usesLogin(provider, setup, machine)) return onPlan(`your ${provider} login in OpenCode`);
  if (setup.config.provider?.[provider]?.options?.apiKey) return onKey(`the ${provider} key in OpenCode's config`);
  if (setup.credentials[provider]?.type === 'api') return onKey(`the ${provider} key saved in OpenCode`);
  const variable = keyVariable(provider, setup, machine);
  if (variable) return onKey(`the ${provider} account of ${variable}`);
  return provider === 'opencode' ? onOther("OpenCode's free service, without an account") : NOBODY;
}

// Not FFF, its file index: without that, it downloads ripgrep.
const SWITCHED_OFF = [
  'AUTOCOMPACT',
  'AUTOUPDATE',
  'CLAUDE_CODE',
  'EXTERNAL_SKILLS',
  'LSP_DOWNLOAD',
  'MODELS_FETCH',
  'PROJECT_CONFIG',
];
const USER_SETTINGS = [
  'OPENCODE_MODELS_PATH',
  'OPENCODE_MODELS_URL',
  'OPENCODE_ENABLE_EXPERIMENTAL_MODELS',
  'OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX',
];

/**
 * No flag keeps out the user's MCP servers, instructions and custom tools, so OpenCode looks for its config in
 * `folder`. Its data folder stays where it is, since a login is refreshed there.
 */
export function isolatedIn(folder: string, { env }: Machine): Env {
  return {
    ...pickEnv(env, USER_SETTINGS),
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    XDG_CONFIG_HOME: folder,
    // Hides ~/.opencode. Moving HOME itself would also hide the user's AWS and Google credentials.
    OPENCODE_TEST_HOME: folder,
    BUN_TMPDIR: folder,
    // It installs packages by itself, with npm's library.
    npm_config_offline: 'true',
    npm_config_cache: folder,
  };
}
