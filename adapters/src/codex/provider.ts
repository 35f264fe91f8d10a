import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { NOBODY, onAmbientKey, onKey, onOther, onPlan, viaGateway } from '../common/bill.ts';
import { pickEnv } from '../common/env.ts';
import { parseJson } from '../common/json.ts';
import type { Bill, Failure, Machine } from '../types.ts';
import { codexHome, isManaged, type ProviderTable, readSettings, type Settings } from './config.ts';

/** Where the user's own Codex sends its calls. */
export interface Provider {
  kind: 'provider';
  id: string;
  table: ProviderTable | undefined;
  settings: Settings;
  baseUrl: string | undefined;
  /** Undefined for a provider with credentials of its own. */
  account: Account | undefined;
}

/** What makes a Codex that ignores the user's config call the same provider in the same way. */
interface Route {
  overrides: Record<string, unknown>;
  env: Record<string, string>;
}

const OPENAI_COPY = 'openai-review';
const BUILT_IN_VARIABLES: readonly (readonly [RegExp, readonly (string | RegExp)[]])[] = [
  [/^openai$/, ['OPENAI_BASE_URL', 'OPENAI_ORGANIZATION', 'OPENAI_PROJECT']],
  [/^amazon-bedrock/, [/^AWS_/]],
  [/^gcp$/, [/^(GOOGLE_(CLOUD|APPLICATION)|CLOUDSDK)_/]],
  [/^(ollama|lmstudio)$/, [/^CODEX_OSS_/]],
];

export function providerOf(machine: Machine): Provider | Failure {
  const settings = readSettings(machine);
  if ('outcome' in settings) return settings;
  const id = settings.model_provider ?? 'openai';
  const table = settings.model_providers?.[id];
  const usesAccount = id === 'openai' || (table?.requires_openai_auth && !table.env_key);
  const baseUrl = id === 'openai' ? settings.openai_base_url : table?.base_url;
  const account = usesAccount ? accountOf({ ...settings, openai_base_url: baseUrl }, machine) : undefined;
  return { kind: 'provider', id, table, settings, baseUrl, account };
}

export function routeTo(provider: Provider, version: string | undefined, machine: Machine): Route {
  const { model: _, model_providers: __, model_catalog_json, sqlite_home, features, ...kept } = provider.settings;
  const builtIn = BUILT_IN_VARIABLES.find(([pattern]) => pattern.test(provider.id))?.[1];
  const env = {
    ...pickEnv(machine.env, [
      ...homeVariables,
      ...(builtIn ?? []),
      ...(provider.table?.aws ? [/^AWS_/] : []),
      provider.table?.env_key ?? '',
      ...Object.values(provider.table?.env_http_headers ?? {}),
    ]),
    ...provider.account?.env,
  };
  const overrides: Route['overrides'] = {
    ...kept,
    model_catalog_json: pathInHome(model_catalog_json, machine),
    sqlite_home: pathInHome(sqlite_home, machine),
    'features.respect_system_proxy': features?.respect_system_proxy,
    'features.secret_auth_storage': features?.secret_auth_storage,
  };

  // Codex retries a 5xx for over 3 s before its first event about it. Only a custom provider can switch that off;
  // the outer retries, which it does report, remain.
  const quick = { request_max_retries: 0 };
  if (provider.table) {
    const moved = moveSecretsToEnv(provider.table, machine);
    Object.assign(env, moved.env);
    overrides.model_providers = { [provider.id]: { ...moved.table, ...(!builtIn && quick) } };
  } else if (version && canCopyOpenAi(provider, machine)) {
    overrides.model_provider = OPENAI_COPY;
    overrides.model_providers = { [OPENAI_COPY]: { ...openAiTable(provider, version), ...quick } };
  }
  return { overrides, env };
}

/** Where Codex keeps its login, and which certificates it trusts. */
export const homeVariables = ['CODEX_HOME', 'CODEX_SQLITE_HOME', 'CODEX_CA_CERTIFICATE'];

export function billingOf(provider: Provider | Failure): Bill {
  if (provider.kind === 'failure') return onOther('unknown');
  if (!provider.account) return onOther(`your Codex provider "${provider.id}"`);
  const isAmbient = provider.account.env.CODEX_API_KEY && provider.settings.forced_login_method !== 'api';
  const payer = {
    chatgpt: onPlan('your ChatGPT plan'),
    key: (isAmbient ? onAmbientKey : onKey)('an API key, per token'),
    stored: onPlan('your Codex login'),
    none: NOBODY,
  }[provider.account.kind];
  return provider.baseUrl ? viaGateway(payer) : payer;
}

// A copy would pass over a base URL that is set where we cannot see it.
function canCopyOpenAi({ id, account }: Provider, machine: Machine): boolean {
  return id === 'openai' && !account?.mayBeWorkspace && !machine.env.OPENAI_BASE_URL && !isManaged(machine);
}

/**
 * Codex's built-in provider, which it knows by this name. Only the WebSocket is left out: where a proxy blocks that,
 * Codex retries it for 7 s before it falls back to HTTPS, and an outage would show no sooner.
 */
function openAiTable({ baseUrl }: Provider, version: string) {
  return {
    name: 'OpenAI',
    base_url: baseUrl,
    requires_openai_auth: true,
    supports_standalone_web_search: true,
    capabilities: { cyber_access_programs: true },
    http_headers: { version },
    env_http_headers: { 'OpenAI-Organization': 'OPENAI_ORGANIZATION', 'OpenAI-Project': 'OPENAI_PROJECT' },
  };
}

/** Any user of the machine can read a command line. */
function moveSecretsToEnv(provider: ProviderTable, machine: Machine) {
  const { experimental_bearer_token: token, http_headers: headers = {}, ...table } = provider;
  const env: Record<string, string> = {};
  const variableFor = (value: string) => {
    const name = `ADVERSARIAL_REVIEW_PROVIDER_SECRET_${Object.keys(env).length}`;
    env[name] = value;
    return name;
  };
  if (token && !table.env_key) table.env_key = variableFor(token);
  for (const [header, value] of Object.entries(headers)) {
    const overridden = machine.env[table.env_http_headers?.[header] ?? ''];
    if (!overridden) table.env_http_headers = { ...table.env_http_headers, [header]: variableFor(value) };
  }
  table.credential_file = pathInHome(table.credential_file, machine);
  // From the command line, a relative token command would be looked for in the repository.
  if (table.auth) table.auth = { ...table.auth, cwd: pathInHome(table.auth.cwd ?? '.', machine) };
  return { table, env };
}

export function pathInHome(path: string | undefined, machine: Machine): string | undefined {
  return path?.startsWith('~/') ? resolve(machine.home, path.slice(2)) : path && resolve(codexHome(machine), path);
}

const AuthFile = z.object({
  OPENAI_API_KEY: z.nullish(z.string()),
  tokens: z.nullish(z.object({ id_token: z.optional(z.string()) })),
});
const Claims = z.object({ 'https://api.openai.com/auth': z.object({ chatgpt_plan_type: z.string() }) });

const WORKSPACE_VARIABLES = ['CODEX_ACCESS_TOKEN', /^OPENAI_(FEDERATION|IDENTITY|SPIFFE|WORKLOAD)_/];

/** How Codex will sign in to OpenAI. */
export interface Account {
  /** `stored` is a login that we cannot look into, such as one in the system's keyring. */
  kind: 'chatgpt' | 'key' | 'stored' | 'none';
  /** A workspace can push settings to Codex from the cloud. */
  mayBeWorkspace: boolean;
  key?: string;
  env: Record<string, string>;
}

function accountOf(settings: Settings, machine: Machine): Account {
  const stored = storedAccount(settings, machine);
  const { billing } = machine.settings;
  const key = machine.env.CODEX_API_KEY || (billing === 'key' ? machine.env.OPENAI_API_KEY : undefined);
  // Codex signs the user out when it is handed a key against this setting.
  if (!key || settings.forced_login_method === 'chatgpt') return stored;

  const hasLogin = stored.kind === 'chatgpt' || stored.kind === 'stored';
  // A gateway that issued its own key has no use for the login's token, and must not be sent it.
  const isGatewayKey = Boolean(settings.openai_base_url) && !/^sk-(proj|svcacct)-/.test(key);
  const isWrappersKey = machine.wrapper?.variables.includes('CODEX_API_KEY');
  const prefersKey =
    billing === 'key' || isWrappersKey || settings.forced_login_method === 'api' || (!billing && isGatewayKey);
  return hasLogin && !prefersKey ? stored : { kind: 'key', mayBeWorkspace: false, key, env: { CODEX_API_KEY: key } };
}

function storedAccount(settings: Settings, machine: Machine): Account {
  const env = pickEnv(machine.env, WORKSPACE_VARIABLES);
  const usesKeyring = ['keyring', 'auto'].includes(settings.cli_auth_credentials_store ?? '');
  if (usesKeyring || Object.keys(env).length > 0) return { kind: 'stored', mayBeWorkspace: true, env };

  const file = parseJson(machine.readFile(join(codexHome(machine), 'auth.json')), AuthFile);
  if (file?.tokens) return { kind: 'chatgpt', mayBeWorkspace: !isPersonalPlan(file.tokens.id_token), env };
  if (file?.OPENAI_API_KEY) return { kind: 'key', mayBeWorkspace: false, key: file.OPENAI_API_KEY, env };
  return { kind: file ? 'stored' : 'none', mayBeWorkspace: Boolean(file), env };
}

function isPersonalPlan(idToken = ''): boolean {
  const claims = parseJson(Buffer.from(idToken.split('.')[1] ?? '', 'base64url').toString(), Claims);
  return /^(free|go|plus|pro)/.test(claims?.['https://api.openai.com/auth'].chatgpt_plan_type ?? '');
}
