import { NOBODY, onAmbientKey, onKey, onOther, onPlan } from '../common/bill.ts';
import { pickEnv } from '../common/env.ts';
import { UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Bill, Env, Login, Machine, Model } from '../types.ts';
import { configLayers, endpointOf, hasLogin, overlay } from './config.ts';
import { grokEfforts } from './servers.ts';

const KEYS = ['XAI_API_KEY', 'GROK_CODE_XAI_API_KEY'];
const PROVIDER_SETTINGS = [
  /^GROK_(HOME|CONFIG|CONFIG_PATH|DEPLOYMENT_KEY|DISABLE_API_KEY_AUTH|FORCE_LOGIN_TEAM_ID|WEB_SEARCH_MODEL)$/,
  /^GROK_(AUTH|OIDC|OAUTH2|WS)(_|$)/,
  /^GROK_\w+_URL$/,
  /^GROK_(EXTRA_)?CA_/,
];

const IMPORTS = ['CLAUDE', 'CURSOR', 'CODEX'].flatMap((tool) =>
  ['AGENTS', 'HOOKS', 'MCPS', 'RULES', 'SKILLS'].map((kind) => `${tool}_${kind}_ENABLED`),
);
const EXTRAS = ['WORKFLOWS', 'MEMORY', 'MANAGED_MCPS_ENABLED', 'MANAGED_MCP_GATEWAY_TOOLS_ENABLED'];
// The turn summary sends the whole conversation a second time.
const SIDE_CALLS = ['TURN_SUMMARY', 'TITLE_REFRESH', 'TELEMETRY_ENABLED', 'TELEMETRY_TRACE_UPLOAD', 'FEEDBACK_ENABLED'];
// Two layers, both silent.
const RETRIES = ['MAX_RETRIES', 'TURN_TRANSIENT_RETRY'];

// With a login, xAI's server can have each transcript copied to it, and the session listed there.
const UPLOADS = ['SESSION_REGISTRY', 'RELAY_SYNC_ENABLED'];

export const SWITCHED_OFF: Env = {
  ...Object.fromEntries(
    [...IMPORTS, ...EXTRAS, ...SIDE_CALLS, ...RETRIES, ...UPLOADS].map((name) => [`GROK_${name}`, '0']),
  ),
  GROK_STORAGE_MODE: 'local',
};

type Payer = 'endpoint' | 'login' | 'key' | 'nobody';

function choseKey(machine: Machine): boolean {
  const methods = configLayers(machine).map((layer) => (layer.auth ?? layer.grok_com_config)?.preferred_method);
  return methods.includes('api_key') || machine.settings.billing === 'key';
}

export function payerOf(model: Model, machine: Machine): Payer {
  const layers = configLayers(machine);
  const endpoint = endpointOf(model.id, layers);
  const gateway = machine.env.GROK_MODELS_BASE_URL || layers.some((layer) => layer.endpoints?.models_base_url);
  if (gateway || endpoint.base_url || endpoint.env_key || endpoint.api_key) return 'endpoint';
  const hasKey = KEYS.some((name) => machine.env[name]);
  if (hasKey && choseKey(machine)) return 'key';
  if (hasLogin(machine)) return 'login';
  return hasKey ? 'key' : 'nobody';
}

export function billing(model: Model, machine: Machine): Bill {
  return {
    endpoint: onOther('the endpoint that Grok is configured with'),
    login: onPlan('your Grok login'),
    key: (choseKey(machine) ? onKey : onAmbientKey)('XAI_API_KEY, paid per token'),
    nobody: NOBODY,
  }[payerOf(model, machine)];
}

/** The user's provider settings. Beside a login the key is left out, or an expired login would fall back to it. */
export function providerEnv(model: Model, machine: Machine): Env {
  const layers = configLayers(machine);
  const endpoint = endpointOf(model.id, layers);
  const shared = layers.map((layer) => [layer.endpoints, layer.models, layer.auth, layer.grok_com_config]);
  const expanded = [...JSON.stringify([endpoint, shared]).matchAll(/\$\{?(\w+)/g)].map(([, name = '']) => name);
  const named = [endpoint.env_key ?? [], Object.values(endpoint.env_http_headers ?? {}), expanded].flat();
  const ownKey = endpoint.env_key || endpoint.api_key;
  const keys = ownKey || payerOf(model, machine) === 'login' ? [] : KEYS;
  const env = pickEnv(machine.env, [...PROVIDER_SETTINGS, ...keys, ...named]);
  if (!endpoint.base_url) return env;
  // Grok asks xAI's default model for a title, quoting the prompt, even when the model in use lives elsewhere.
  const config = overlay(machine);
  return {
    ...env,
    GROK_CONFIG: JSON.stringify({ ...config, models: { ...config.models, session_summary: model.id } }),
  };
}

export function namedModel(id: string, machine: Machine): Model {
  const endpoint = endpointOf(id, configLayers(machine));
  const sent = endpoint.model ?? id;
  const told = vendorOf(sent);
  const untold = machine.settings.vendor ?? (endpoint.base_url ? UNKNOWN_VENDOR : 'xai');
  return {
    id,
    vendor: told === UNKNOWN_VENDOR ? untold : told,
    efforts: grokEfforts(sent) ?? ['low', 'medium', 'high'],
  };
}

/** The user's own default, which may be another vendor's model behind a gateway. */
export function defaultModel(machine: Machine): Model {
  const configured = [...configLayers(machine), overlay(machine)].findLast((layer) => layer.models?.default);
  const id = machine.env.GROK_DEFAULT_MODEL || configured?.models?.default;
  return id ? namedModel(id, machine) : { id: null, vendor: 'xai', efforts: ['low', 'medium', 'high', 'xhigh'] };
}

function listModels(machine: Machine) {
  return machine.probe(['--no-auto-update', 'models'], { env: providerEnv(defaultModel(machine), machine) });
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  const { stdout } = await listModels(machine);
  return [...stdout.matchAll(/^ +[*-] (\S+)/gm)].map(([, id = '']) => namedModel(id, machine));
}

/** `grok models` exits 0 either way; its first line tells. */
export async function login(machine: Machine): Promise<Login> {
  const { exitCode, stdout, stderr } = await listModels(machine);
  const detail = (stdout.trim() || stderr.trim()).split(/\r?\n/)[0] ?? '';
  if (/not authenticated/i.test(detail)) return { state: 'logged-out', detail };
  return { state: exitCode === 0 && /logged in|using/i.test(detail) ? 'ok' : 'unknown', detail };
}
