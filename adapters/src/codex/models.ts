import { join } from 'node:path';
import * as z from 'zod/mini';
import { pickEnv } from '../common/env.ts';
import { parseJson } from '../common/json.ts';
import { modelOf, UNKNOWN_VENDOR } from '../common/vendors.ts';
import type { Call, Exit, Machine, Model } from '../types.ts';
import { codexHome } from './config.ts';
import { homeVariables, type Provider, pathInHome, providerOf } from './provider.ts';

const Entry = z.looseObject({
  slug: z.string(),
  priority: z.optional(z.number()),
  visibility: z.optional(z.string()),
  supported_in_api: z.optional(z.boolean()),
  supported_reasoning_levels: z.optional(z.array(z.looseObject({ effort: z.string() }))),
});
const CatalogueFile = z.object({
  models: z.array(Entry),
  fetched_at: z.optional(z.string()),
  client_version: z.optional(z.string()),
});
type Entry = z.output<typeof Entry>;

interface Catalogue {
  entries: Entry[];
  /** False when Codex would fetch a list of its own, which may differ from this one. */
  current: boolean;
}

const LIVE_CATALOGUE_LIFE_MS = 24 * 60 * 60 * 1000;
const catalogues = new WeakMap<Machine, Promise<Catalogue>>();

export async function defaultModels(machine: Machine): Promise<Model[]> {
  const provider = providerOf(machine);
  // `invoke` reports the broken config.
  if (provider.kind === 'failure') return [{ id: null, vendor: 'openai' }];
  if (provider.settings.model) return [await namedModel(provider.settings.model, machine)];
  const [first] = (await catalogueOf(provider, machine)).current ? await catalogue(machine) : [];
  return [first ?? { id: null, vendor: 'openai' }];
}

export async function namedModel(id: string, machine: Machine): Promise<Model> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return modelOf(id, machine);
  const { entries } = await catalogueOf(provider, machine);
  return toModel(entries.find(({ slug }) => slug === id) ?? { slug: id }, provider, machine);
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return [];
  return (await catalogueOf(provider, machine)).entries
    .filter((entry) => entry.visibility === 'list')
    .filter((entry) => entry.supported_in_api !== false || provider.account?.kind === 'chatgpt')
    .sort((a, b) => (a.priority ?? 0) - (b.priority ?? 0))
    .map((entry) => toModel(entry, provider, machine));
}

/**
 * The catalogue, less the tools that come with each model. Nothing else removes them: their descriptions would be most
 * of a small request, and where a policy replaces our permissions, `apply_patch` tells what any file holds.
 * When no list at hand is current, `fetchLive` is asked, and without it there is none.
 */
export async function leanCatalogue(
  { model: { id } }: Call,
  provider: Provider,
  machine: Machine,
  fetchLive: (() => Promise<Exit | undefined>) | undefined,
): Promise<string | undefined> {
  const known = await catalogueOf(provider, machine);
  if (!known.current && !fetchLive) return undefined;
  const live = known.current ? undefined : parseJson((await fetchLive?.())?.stdout, CatalogueFile)?.models;
  const entries = live ?? known.entries;
  // For an id that it lacks, Codex takes the entry that comes nearest.
  const own = entries.filter(({ slug }) => slug === id);
  const lean = {
    tool_mode: null,
    apply_patch_tool_type: null,
    experimental_supported_tools: [],
    supports_search_tool: false,
  };
  const models = (own.length > 0 ? own : entries).map((entry) => ({ ...entry, ...lean }));
  return models.length > 0 ? JSON.stringify({ models }) : undefined;
}

function toModel(entry: Entry, { id, baseUrl }: Provider, machine: Machine): Model {
  const named = modelOf(entry.slug, machine).vendor;
  // An Azure deployment can have any name.
  const isOpenAi = baseUrl ? /\.openai\.(azure\.)?com\b/.test(baseUrl) : id === 'openai';
  const vendor = named === UNKNOWN_VENDOR && isOpenAi ? 'openai' : named;
  return { id: entry.slug, vendor, efforts: entry.supported_reasoning_levels?.map(({ effort }) => effort) };
}

function catalogueOf(provider: Provider, machine: Machine): Promise<Catalogue> {
  const known = catalogues.get(machine) ?? readCatalogue(provider, machine);
  catalogues.set(machine, known);
  return known;
}

async function readCatalogue({ settings, account, baseUrl, table }: Provider, machine: Machine): Promise<Catalogue> {
  const own = pathInHome(settings.model_catalog_json, machine);
  if (own) return { entries: parseJson(machine.readFile(own), CatalogueFile)?.models ?? [], current: true };

  const isLive = !baseUrl || Boolean(table?.model_catalog_url) || (account && account.kind !== 'key');
  const live = isLive && account ? await lastLiveCatalogue(machine) : undefined;
  if (live) return { entries: live, current: true };
  const { stdout } = await cachedProbe(['debug', 'models', '--bundled'], machine);
  return { entries: parseJson(stdout, CatalogueFile)?.models ?? [], current: !isLive };
}

/** Once this is too old, the next call leaves the choice to Codex, which renews it. */
async function lastLiveCatalogue(machine: Machine): Promise<Entry[] | undefined> {
  const file = parseJson(machine.readFile(join(codexHome(machine), 'models_cache.json')), CatalogueFile);
  const isRecent = Date.now() - Date.parse(file?.fetched_at ?? '') < LIVE_CATALOGUE_LIFE_MS;
  return isRecent && file?.client_version === (await versionOf(machine)) ? file?.models : undefined;
}

/** For questions whose answer changes only with the binary. */
function cachedProbe(args: readonly string[], machine: Machine): Promise<Exit> {
  return machine.probe(args, { env: pickEnv(machine.env, homeVariables), cacheKey: 'codex' });
}

export async function versionOf(machine: Machine): Promise<string | undefined> {
  return (await cachedProbe(['--version'], machine)).stdout.match(/\d+\.\d+\.\d+\S*/)?.[0];
}
