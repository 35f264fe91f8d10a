import { join } from 'node:path';
import * as z from 'zod/mini';
import { pickEnv } from '../common/env.ts';
import { parseJson } from '../common/json.ts';
import type { Machine } from '../types.ts';
import { codexHome, type Settings } from './config.ts';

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

export function accountOf(settings: Settings, machine: Machine): Account {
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
