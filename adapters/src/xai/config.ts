import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import type { Machine } from '../types.ts';

const Table = z.record(z.string(), z.unknown());

const Endpoint = z.looseObject({
  model: text,
  model_provider: text,
  base_url: text,
  env_key: lenient(z.union([z.string(), z.array(z.string())])),
  env_http_headers: lenient(z.record(z.string(), z.string())),
});
const Config = z.looseObject({
  models: lenient(z.looseObject({ default: text })),
  model: lenient(z.record(z.string(), Endpoint)),
  model_providers: lenient(z.record(z.string(), Endpoint)),
  endpoints: lenient(z.looseObject({ models_base_url: text })),
  auth: lenient(z.looseObject({ preferred_method: text })),
  grok_com_config: lenient(z.looseObject({ preferred_method: text })),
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

function parseToml(toml: string | undefined): Config {
  try {
    return Config.parse(parse(toml?.replace(/^\uFEFF/, '') ?? ''));
  } catch {
    // Grok reads the same file, and will say what is wrong with it.
    return {};
  }
}

export function userConfig(machine: Machine): Config {
  return parseToml(machine.readFile(join(grokHome(machine), 'config.toml')));
}

/** What GROK_CONFIG, or else the file that GROK_CONFIG_PATH names, lays over config.toml. */
export function overlay({ env, readFile }: Machine): Config {
  const path = env.GROK_CONFIG_PATH;
  const inline = parseJson(env.GROK_CONFIG, Config);
  if (inline || !path) return inline ?? {};
  return path.endsWith('.json') ? (parseJson(readFile(path), Config) ?? {}) : parseToml(readFile(path));
}

/** Every config file that may define a model, weakest first. */
export function configLayers(machine: Machine): Config[] {
  const read = (name: string) =>
    ['/etc/grok', grokHome(machine)].map((folder) => parseToml(machine.readFile(join(folder, name))));
  return [...read('managed_config.toml'), userConfig(machine), ...read('requirements.toml')];
}

/** The `[model.ID]` table of a model that the user defined, over that of its provider. */
export function endpointOf(id: string | null, layers: readonly Config[]): Endpoint {
  const merged = (table: 'model' | 'model_providers', name: string | null | undefined): Endpoint =>
    Object.assign({}, ...layers.map((layer) => (name ? layer[table]?.[name] : undefined)));
  const model = merged('model', id);
  return { ...merged('model_providers', model.model_provider), ...model };
}
