import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod/mini';
import { readConfig } from '../common/destination.ts';
import { parseJson } from '../common/json.ts';
import type { Machine } from '../types.ts';

const text = z.optional(z.string());
const Table = z.record(z.string(), z.unknown());

const Endpoint = z.looseObject({
  model: text,
  model_provider: text,
  base_url: text,
  env_key: z.optional(z.union([z.string(), z.array(z.string())])),
  env_http_headers: z.optional(z.record(z.string(), z.string())),
});
const Config = z.looseObject({
  models: z.optional(z.looseObject({ default: text })),
  model: z.optional(z.record(z.string(), Endpoint)),
  model_providers: z.optional(z.record(z.string(), Endpoint)),
  endpoints: z.optional(z.looseObject({ models_base_url: text })),
  auth: z.optional(z.looseObject({ preferred_method: text })),
  grok_com_config: z.optional(z.looseObject({ preferred_method: text })),
});
type Config = z.output<typeof Config>;
type Endpoint = z.output<typeof Endpoint>;

export function grokHome({ env, home }: Machine): string {
  return env.GROK_HOME || join(home, '.grok');
}

export function authPath(machine: Machine): string {
  return machine.env.GROK_AUTH_PATH || join(grokHome(machine), 'auth.json');
}

export function hasLogin(machine: Machine): boolean {
  return Object.keys(parseJson(machine.readFile(authPath(machine)), Table) ?? {}).length > 0;
}

/** Undefined when the file is there but cannot be understood. */
function readLayer(path: string, machine: Machine): Config | undefined {
  const content = readConfig(path, machine);
  if (content === undefined) return undefined;
  if (content && path.endsWith('.json')) return parseJson(content, Config);
  try {
    return Config.parse(parse(content.replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}

const userPath = (machine: Machine) => join(grokHome(machine), 'config.toml');

/** Every config file that may define a model, weakest first. */
function layerPaths(machine: Machine): string[] {
  const both = (name: string) => ['/etc/grok', grokHome(machine)].map((folder) => join(folder, name));
  return [...both('managed_config.toml'), userPath(machine), ...both('requirements.toml')];
}

/** What GROK_CONFIG, or else the file that GROK_CONFIG_PATH names, lays over config.toml. */
function readOverlay(machine: Machine): Config | undefined {
  const { GROK_CONFIG: inline, GROK_CONFIG_PATH: path } = machine.env;
  if (inline) return parseJson(inline, Config);
  return path ? readLayer(path, machine) : {};
}

/** The name of a config that cannot be understood. The readers below take it for empty, so no call is made with one. */
export function brokenLayer(machine: Machine): string | undefined {
  if (!readOverlay(machine)) return machine.env.GROK_CONFIG ? 'GROK_CONFIG' : machine.env.GROK_CONFIG_PATH;
  return layerPaths(machine).find((path) => !readLayer(path, machine));
}

export const userConfig = (machine: Machine): Config => readLayer(userPath(machine), machine) ?? {};
export const overlay = (machine: Machine): Config => readOverlay(machine) ?? {};
export const configLayers = (machine: Machine): Config[] =>
  layerPaths(machine).map((path) => readLayer(path, machine) ?? {});

/** The `[model.ID]` table of a model that the user defined, over that of its provider. */
export function endpointOf(id: string | null, layers: readonly Config[]): Endpoint {
  const merged = (table: 'model' | 'model_providers', name: string | null | undefined): Endpoint =>
    Object.assign({}, ...layers.map((layer) => (name ? layer[table]?.[name] : undefined)));
  const model = merged('model', id);
  return { ...merged('model_providers', model.model_provider), ...model };
}
