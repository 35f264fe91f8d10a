import { dirname, isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { parseJsonc, readConfig } from '../common/destination.ts';
import { overlay, parseJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Env, Machine } from '../types.ts';

const names = z.optional(z.array(z.string()));
const Provider = z.looseObject({
  env: names,
  npm: text,
  options: z.optional(z.looseObject({})),
  models: z.optional(z.record(z.string(), z.looseObject({ id: text }))),
});
const ModelName = z.union([
  z.pipe(
    z.string(),
    z.transform((name) => name.replace(/#.*/, '')),
  ),
  z.pipe(
    z.object({ providerID: z.string(), model: z.string() }),
    z.transform(({ providerID, model }) => `${providerID}/${model}`),
  ),
]);
/** The part of OpenCode's config that decides where a prompt goes. The rest is left behind. */
const Config = z.object({
  model: z.optional(ModelName),
  provider: z.optional(z.record(z.string(), Provider)),
  plugin: z.optional(z.array(z.union([z.string(), z.tuple([z.string()], z.unknown())]))),
  enabled_providers: names,
  disabled_providers: names,
  experimental: z.optional(z.object({ policies: z.optional(z.unknown()) })),
});
export type Config = z.output<typeof Config>;

/** Reads JSONC as OpenCode would in `folder`, in a form that means the same in any other. Undefined if it is broken. */
export function parseConfig(source: string | undefined, folder: string, env: Env): Config | undefined {
  if (source === undefined) return undefined;
  const anchored = (path: string) => (path.startsWith('~/') ? path : resolve(folder, path).replaceAll('\\', '/'));
  const filled = source.replace(/\{env:([^}]+)\}/g, (_, name: string) => env[name] ?? '');
  const json = filled.replace(/\{file:([^}"\n]+)\}/g, (_, path: string) => `{file:${anchored(path)}}`);
  const config = parseJsonc(json, Config);
  const plugin = config?.plugin?.map((entry) => {
    const name = typeof entry === 'string' ? entry : entry[0];
    return name.startsWith('.') ? anchored(name) : name;
  });
  return plugin ? { ...config, plugin } : config;
}

export const pluginsOf = (config: Config | undefined) =>
  config?.plugin?.filter((name) => typeof name === 'string') ?? [];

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
