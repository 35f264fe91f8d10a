import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { brokenConfig, readConfig } from '../common/destination.ts';
import { overlay, parseJson } from '../common/json.ts';
import type { Failure, Machine } from '../types.ts';

const text = z.optional(z.string());
const asIs = z.optional(z.unknown());
const Variables = z.record(z.string(), z.coerce.string());
const State = z.partial(z.object({ env: Variables, oauthAccount: z.unknown(), primaryApiKey: z.unknown() }));

/** The settings that decide where a call goes and on whose account. Nothing else of the user's reaches a reviewer. */
const Settings = z.object({
  env: z.optional(Variables),
  model: text,
  modelOverrides: asIs,
  apiKeyHelper: text,
  awsAuthRefresh: text,
  awsCredentialExport: text,
  gcpAuthRefresh: text,
  proxyAuthHelper: text,
  forceLoginMethod: asIs,
  forceLoginOrgUUID: asIs,
  forceLoginGatewayUrl: asIs,
});
export type Settings = z.output<typeof Settings>;

export function configFolder({ env, home }: Machine): string {
  return env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : join(home, '.claude');
}

/** The user's settings, under those that their wrapper gives. */
export function readSettings(machine: Machine): Settings | Failure {
  const sources = machine.wrapper?.flags.findLast(({ name }) => name === '--setting-sources');
  const usesOwn = !sources || /\buser\b/.test(sources.value ?? '');
  const own = usesOwn ? readSettingsFile(join(configFolder(machine), 'settings.json'), machine) : {};
  const layers = [own, ...wrapperSettings(machine)];
  return layers.find((layer) => 'outcome' in layer) ?? (layers as Settings[]).reduce(overlay);
}

export function wrapperSettings(machine: Machine): (Settings | Failure)[] {
  const { flags = [], folder = '' } = machine.wrapper ?? {};
  return flags
    .filter(({ name }) => name === '--settings')
    .map(({ value = '' }) => {
      if (value.trim().startsWith('{')) return parseJson(value, Settings) ?? brokenConfig('Claude', '--settings');
      const path = resolve(folder, value);
      // Such a path names a pipe of the wrapper's, and in this process something else.
      const isThere = !/^\/(dev\/(fd|std)|proc\/)/.test(path) && machine.readFile(path) !== undefined;
      return isThere ? readSettingsFile(path, machine) : brokenConfig('Claude', path);
    });
}

export function readSettingsFile(path: string, machine: Machine): Settings | Failure {
  const content = readConfig(path, machine);
  return parseJson(content?.trim() === '' ? '{}' : content, Settings) ?? brokenConfig('Claude', path);
}

/** Claude's own notes. It applies their `env` whatever the flags say. */
export function readState(machine: Machine): z.output<typeof State> {
  return parseJson(machine.readFile(stateFile(machine)), State) ?? {};
}

export function hasStoredLogin({ oauthAccount }: z.output<typeof State>, machine: Machine): boolean {
  const credentials = machine.readFile(join(configFolder(machine), '.credentials.json'));
  if (parseJson(credentials, z.object({ claudeAiOauth: z.object({}) }))) return true;
  // On macOS the token is in the keychain, and only its account is noted in a file.
  return machine.platform === 'darwin' && Boolean(oauthAccount);
}

export function stateFile(machine: Machine): string {
  return join(machine.env.CLAUDE_CONFIG_DIR ? configFolder(machine) : machine.home, '.claude.json');
}
