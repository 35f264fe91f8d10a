import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { parseJson, plainJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Env } from '../types.ts';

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
  if (!source.trim()) return {};
  const anchored = (path: string) => (path.startsWith('~/') ? path : resolve(folder, path).replaceAll('\\', '/'));
  const filled = source.replace(/\{env:([^}]+)\}/g, (_, name: string) => env[name] ?? '');
  const json = plainJson(filled)?.replace(/\{file:([^}]+)\}/g, (_, path: string) => `{file:${anchored(path)}}`);
  const config = parseJson(json, Config);
  const plugin = config?.plugin?.map((entry) => {
    const name = typeof entry === 'string' ? entry : entry[0];
    return name.startsWith('.') ? anchored(name) : name;
  });
  return plugin ? { ...config, plugin } : config;
}

export const pluginsOf = (config: Config | undefined) =>
  config?.plugin?.filter((name) => typeof name === 'string') ?? [];
