import { join } from 'node:path';
import { NOBODY, onAmbientKey, onKey, onPlan, viaGateway } from '../common/bill.ts';
import { inProject, leftBehind, ownProjectFile } from '../common/destination.ts';
import { isOn, pickEnv } from '../common/env.ts';
import { UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Bill, Env, Failure, Machine, Vendor } from '../types.ts';
import { standInFor, tiersOf } from './host.ts';
import {
  configFolder,
  hasStoredLogin,
  readSettings,
  readSettingsFile,
  readState,
  type Settings,
  wrapperSettings,
} from './settings.ts';

/** What makes a Claude that ignores the user's settings call the same provider in the same way. */
export interface Provider {
  kind: 'provider';
  env: Record<string, string>;
  settings: Omit<Settings, 'model'>;
  /** The model that the user has configured. */
  model: string | undefined;
  billing: Bill;
  /** The maker of the model that would answer to this name. */
  vendorOf(model: string | undefined): Vendor;
}

const AWS = [/^AWS_/];
const GOOGLE = [/^(GOOGLE_(CLOUD|APPLICATION)|GCLOUD|CLOUDSDK|VERTEX_REGION)_/, 'CLOUD_ML_REGION'];
const CLOUDS = [
  { flag: 'BEDROCK', label: 'Amazon Bedrock', variables: AWS },
  { flag: 'MANTLE', label: 'Amazon Bedrock', variables: AWS },
  { flag: 'ANTHROPIC_AWS', label: 'AWS', variables: AWS },
  { flag: 'VERTEX', label: 'Google Vertex AI', variables: GOOGLE },
  { flag: 'ANTHROPIC_GOOGLE_CLOUD', label: 'Google Cloud', variables: GOOGLE },
  { flag: 'FOUNDRY', label: 'Microsoft Foundry', variables: [/^AZURE_(?!OPENAI)/] },
];
const CLOUD_SWITCH = new RegExp(`^CLAUDE_CODE_USE_(GATEWAY|${CLOUDS.map(({ flag }) => flag).join('|')})$`);
const PROVIDER_VARIABLES = [
  /^ANTHROPIC_(?!LOG$)/,
  CLOUD_SWITCH,
  /^CLAUDE_CODE_(SKIP_\w+_AUTH|OAUTH_(REFRESH_TOKEN|TOKEN|SCOPES)|CLIENT_(CERT|KEY\w*)|CERT_STORE|PROXY_\w+)$/,
  /^CLAUDE_CODE_(API_KEY_HELPER_TTL_MS|DISABLE_EXPERIMENTAL_BETAS|EXTRA_BODY|MAX_(OUTPUT|CONTEXT)_TOKENS)$/,
  /^(API_TIMEOUT_MS|DISABLE_PROMPT_CACHING|(HTTPS?|NO|ALL)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i,
];
const MODEL_VARIABLE = /^ANTHROPIC_(\w+_)?MODEL$/;
const ROUTING_VARIABLE = /^(ANTHROPIC_(BASE_URL|(\w+_)?MODEL)|CLAUDE_CONFIG_DIR|HOME)$/;
const GATEWAY_VARIABLES = [
  'ANTHROPIC_BASE_URL',
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_CUSTOM_HEADERS',
];
// These answer to Claude's model ids with models of their own.
const OTHER_VENDORS_HOST =
  /^https:\/\/([\w-]+\.)*(deepseek\.com|moonshot\.(ai|cn)|kimi\.com|z\.ai|bigmodel\.cn|minimaxi?\.(io|com))(\/|$)/;

/** Another vendor's routing is left out, unless that vendor's model is the one to call or a wrapper sets it. */
export function providerOf(machine: Machine, vendor: Vendor = 'anthropic'): Provider | Failure {
  const read = readSettings(machine);
  if ('outcome' in read) return read;
  const { env: configured = {}, model: configuredModel, ...settings } = read;
  const state = readState(machine);
  const all: Env = { ...machine.env, ...state.env, ...configured };
  const cloud = CLOUDS.find(({ flag }) => isOn(all[`CLAUDE_CODE_USE_${flag}`]));
  // A command that fetches credentials may need any of the variables that the user set beside it.
  const runsCommand = Object.entries(settings).some(([key, value]) => value && /Helper$|Refresh$|Export$/.test(key));
  const env = {
    ...pickEnv(all, [
      ...PROVIDER_VARIABLES,
      ...(cloud?.variables ?? []),
      ...(runsCommand ? Object.keys(configured) : []),
    ]),
    ...pickEnv(machine.env, ['CLAUDE_CONFIG_DIR']),
  };
  let model = env.ANTHROPIC_MODEL ?? configuredModel;

  const byWrapper = [
    ...(machine.wrapper?.variables ?? []),
    ...wrapperSettings(machine).flatMap((layer) => ('outcome' in layer ? [] : Object.keys(layer.env ?? {}))),
  ];

  if (vendor === 'anthropic' && !byWrapper.some((name) => ROUTING_VARIABLE.test(name))) {
    const isRouted = isForeign(resolveAlias(model, env)) || OTHER_VENDORS_HOST.test(env.ANTHROPIC_BASE_URL ?? '');
    // A gateway that serves Claude stays, also when it serves another vendor's model for the small jobs.
    for (const [name, value] of Object.entries(env)) {
      if (MODEL_VARIABLE.test(name) && (isRouted || isForeign(value))) delete env[name];
    }
    if (isRouted) model = undefined;
    if (isRouted && env.ANTHROPIC_BASE_URL) {
      for (const name of GATEWAY_VARIABLES) delete env[name];
      delete settings.apiKeyHelper;
    }
  }

  const hasLogin = Boolean(env.CLAUDE_CODE_OAUTH_TOKEN) || hasStoredLogin(state, machine);
  const isWrappersKey = byWrapper.includes('ANTHROPIC_API_KEY');
  if (hasLogin && !isWrappersKey && prefersLogin(env, machine)) delete env.ANTHROPIC_API_KEY;
  const chosenKey = env.ANTHROPIC_AUTH_TOKEN || settings.apiKeyHelper || state.primaryApiKey;
  const hasKey = env.ANTHROPIC_API_KEY || chosenKey;
  const keyBill =
    chosenKey || isWrappersKey || { ...state.env, ...configured }.ANTHROPIC_API_KEY ? onKey : onAmbientKey;
  const payer = hasKey ? keyBill('an API key, per token') : hasLogin ? onPlan('your Claude plan') : NOBODY;
  const billing = cloud ? onKey(cloud.label) : env.ANTHROPIC_BASE_URL ? viaGateway(payer) : payer;
  // Only a setting outranks the variables in Claude's notes.
  const noted = Object.keys(pickEnv(state.env ?? {}, PROVIDER_VARIABLES));
  const corrected = Object.fromEntries(noted.map((name) => [name, env[name] ?? '']));
  return {
    kind: 'provider',
    env,
    settings: { ...settings, env: corrected },
    model,
    billing,
    vendorOf: (name) => makerOf(name, env),
  };
}

function makerOf(model: string | undefined, env: Env): Vendor {
  const id = resolveAlias(model, env);
  if (isForeign(id)) return vendorOf(id);
  return OTHER_VENDORS_HOST.test(env.ANTHROPIC_BASE_URL ?? '') ? UNKNOWN_VENDOR : 'anthropic';
}

function isForeign(model: string): boolean {
  return !['anthropic', UNKNOWN_VENDOR].includes(vendorOf(model));
}

function resolveAlias(model: string | undefined, env: Env): string {
  const standIns = tiersOf(model)?.map((tier) => standInFor(tier, env));
  return standIns?.find(Boolean) ?? model ?? '';
}

function prefersLogin(env: Env, { settings }: Machine): boolean {
  if (settings.billing) return settings.billing === 'login';
  // A gateway that issued its own key has no use for the login's token, and must not be sent it.
  return !env.ANTHROPIC_BASE_URL || Boolean(env.ANTHROPIC_API_KEY?.startsWith('sk-ant-'));
}

const FILES = ['.claude/settings.local.json', '.claude/settings.json'];
const ADDRESS = /^(ANTHROPIC_(\w+_)?(BASE_URL|RESOURCE|SOCKET)|(HTTPS?|ALL)_PROXY)$/i;

/** A failure when the user's own settings for this project send Claude somewhere that a review would not go. */
export async function projectRouting(machine: Machine): Promise<Failure | undefined> {
  const user = readSettings(machine);
  if ('outcome' in user) return user;
  const usual: Env = { ...machine.env, ...readState(machine).env, ...user.env };
  const differs = ([name, value]: [string, string]) =>
    CLOUD_SWITCH.test(name) ? isOn(value) !== isOn(usual[name]) : ADDRESS.test(name) && value !== (usual[name] ?? '');
  const reroutes = (path: string) => {
    const local = readSettingsFile(path, machine);
    return 'outcome' in local || Object.entries(local.env ?? {}).some(differs);
  };
  const path = await ownProjectFile(inProject(FILES, machine), reroutes, machine);
  if (!path) return undefined;
  const local = readSettingsFile(path, machine);
  const fix = `Put its \`env\` in ${join(configFolder(machine), 'settings.json')}, or export those variables.`;
  return 'outcome' in local ? local : leftBehind('Claude', path, fix);
}
