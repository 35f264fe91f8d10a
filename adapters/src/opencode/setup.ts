import { dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod/mini';
import { readConfig } from '../common/destination.ts';
import { overlay, parseJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Machine } from '../types.ts';
import { type Config, parseConfig, pluginsOf } from './config.ts';

const Auth = z.record(z.string(), z.catch(z.looseObject({ type: text }), {}));
export const CONFIG_NAMES = ['opencode.json', 'opencode.jsonc'];

/** What the user has told OpenCode, outside any repository. */
export interface Setup {
  config: Config;
  /** What the `plugin` lists name. Unlike other lists, these add up. */
  plugins: string[];
  /** A config that could not be read. It may hold a gateway, so no call is made without it. */
  broken?: string;
  /** By provider. A login has the type `oauth`, a saved key `api`, and an employer's config server `wellknown`. */
  credentials: z.output<typeof Auth>;
  /** Those with a login, a saved key or an entry in the config. */
  providers: string[];
}

const XDG = { CONFIG: '.config', DATA: '.local/share', CACHE: '.cache' };

/** OpenCode uses the XDG folders on macOS and Windows too. */
export function folderOf(kind: keyof typeof XDG, { env, home }: Machine): string {
  return join(env[`XDG_${kind}_HOME`] || join(home, XDG[kind]), 'opencode');
}

/** Later ones win. */
function configPaths(machine: Machine): string[] {
  const { OPENCODE_CONFIG: file, OPENCODE_CONFIG_DIR: extra } = machine.env;
  const within = (folder: string, names = CONFIG_NAMES) => names.map((name) => join(folder, name));
  return [
    ...within(folderOf('CONFIG', machine), ['config.json', ...CONFIG_NAMES]),
    ...(file ? [file] : []),
    ...within(join(machine.home, '.opencode')),
    ...(extra ? within(extra) : []),
  ];
}

export function readSetup(machine: Machine): Setup {
  const { env, home, readFile } = machine;
  const paths = configPaths(machine);
  // A relative path would let the repository under review supply an endpoint.
  const relative = paths.find((path) => !isAbsolute(path));
  const layers = [
    ...paths
      .filter(isAbsolute)
      .map((path) => ({ name: path, folder: dirname(path), source: readConfig(path, machine) })),
    { name: 'OPENCODE_CONFIG_CONTENT', folder: home, source: env.OPENCODE_CONFIG_CONTENT ?? '' },
  ].map(({ name, folder, source }) => ({ name, config: parseConfig(source, folder, env) }));
  const config = layers.reduce<Config>((under, layer) => overlay(under, layer.config ?? {}), {});
  const saved = env.OPENCODE_AUTH_CONTENT || readFile(join(folderOf('DATA', machine), 'auth.json'));
  const credentials = parseJson(saved, Auth) ?? {};
  const loggedIn = Object.keys(credentials).filter((provider) => credentials[provider]?.type !== 'wellknown');
  const providers = [...new Set([...loggedIn, ...Object.keys(config.provider ?? {})])];
  const plugins = layers.flatMap((layer) => pluginsOf(layer.config));
  return { config, plugins, broken: relative ?? layers.find((layer) => !layer.config)?.name, credentials, providers };
}

/** The user's config, less the settings and keys of every other provider. */
export function configFor(providers: readonly string[], { config }: Setup): Config {
  const kept = Object.entries(config.provider ?? {}).filter(([provider]) => providers.includes(provider));
  return { ...config, plugin: undefined, provider: Object.fromEntries(kept) };
}
