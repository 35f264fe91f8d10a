// What a review keeps of the user's Copilot: its login, its provider and its proxy.
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { NOBODY, onOther, onPlan } from '../common/bill.ts';
import { brokenConfig, parseJsonc, readConfig } from '../common/destination.ts';
import { pickEnv } from '../common/env.ts';
import { lenient, text } from '../common/lenient.ts';
import type { Bill, Env, Failure, Machine } from '../types.ts';

const User = z.looseObject({ host: z.string(), login: z.string() });
const Settings = z.object({ model: text, proxyUrl: text, proxyKerberosServicePrincipal: text });
// Older versions kept the settings here too.
const State = z.extend(Settings, {
  lastLoggedInUser: lenient(User),
  // Only where there is no keychain.
  authTokens: lenient(z.record(z.string(), z.object({ token: text }))),
  copilotTokens: lenient(z.record(z.string(), z.string())),
});

const TOKENS = ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN'];
const ROUTING = [/^COPILOT_(PROVIDERS?_\w+|OFFLINE|API_URL|GH_HOST|PROXY_\w+|CACHE_HOME)$/, /^GH_(HOST|CONFIG_DIR)$/];

export interface Setup {
  kind: 'setup';
  /** The model that the user chose. */
  model: string | undefined;
  /** Calls may go to a provider of the user's own instead of GitHub. */
  hasProvider: boolean;
  /** Whose calls they are, with no credential in it. Undefined leaves Copilot to ask `gh`. */
  account: string | undefined;
  env: Env;
  /** For a private COPILOT_HOME, by name. None holds a credential. */
  files: Record<string, string>;
}

/** No flag keeps out the user's hooks, servers, plugins and extensions, so Copilot gets a home without them. */
export function readSetup(machine: Machine): Setup | Failure {
  const { env } = machine;
  const home = env.COPILOT_HOME ? resolve(env.COPILOT_HOME) : join(machine.home, '.copilot');
  const [statePath, settingsPath] = [join(home, 'config.json'), join(home, 'settings.json')];
  const state = parseJsonc(readConfig(statePath, machine), State);
  const settings = parseJsonc(readConfig(settingsPath, machine), Settings);
  if (!state || !settings) return brokenConfig('Copilot', state ? settingsPath : statePath);
  const { model, ...proxy } = { ...Settings.parse(state), ...settings };

  const user = state.lastLoggedInUser;
  const name = user && `${user.host}:${user.login}`;
  const stored = state.authTokens?.[`${name}:github`]?.token ?? state.copilotTokens?.[`${name}`];
  // A token that is there for `gh` or a workflow would outrank the login, and may not be good for Copilot.
  const tokens = pickEnv(env, user ? TOKENS.slice(0, 1) : TOKENS);
  const [variable] = Object.keys(tokens);
  const login = user && stored && !variable && { COPILOT_GITHUB_TOKEN: stored, COPILOT_GH_HOST: hostOf(user.host) };
  const providers = machine.listFolder(home).includes('providers.json') && join(home, 'providers.json');
  return {
    kind: 'setup',
    model: env.COPILOT_MODEL || model,
    hasProvider: Boolean(env.COPILOT_PROVIDER_BASE_URL || env.COPILOT_PROVIDERS_CONFIG || providers),
    account: variable ?? name,
    env: {
      ...(providers && { COPILOT_PROVIDERS_CONFIG: providers }),
      ...pickEnv(env, ROUTING),
      ...tokens,
      ...login,
      // It would run the user's shell profile, and take on what that exports.
      COPILOT_DISABLE_LOGIN_SHELL_ENV: '1',
    },
    files: {
      // By this name, it finds a token in the keychain.
      'config.json': JSON.stringify({ lastLoggedInUser: user, loggedInUsers: user && [user] }),
      'settings.json': JSON.stringify({ ...proxy, disableAllHooks: true }),
    },
  };
}

const hostOf = (address: string) => address.replace(/^https?:\/\//, '');

export function billing(machine: Machine): Bill {
  const setup = readSetup(machine);
  if (setup.kind === 'failure') return onOther('unknown');
  if (setup.hasProvider) return onOther('the provider that Copilot is configured with');
  return setup.account ? onPlan('your Copilot plan') : onOther(`${NOBODY.text}, unless \`gh\` has one`);
}
