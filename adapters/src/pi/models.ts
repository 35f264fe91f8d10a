import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { pickEnv } from '../common/env.ts';
import { byMerit } from '../common/ranking.ts';
import { modelOf, UNKNOWN_VENDOR, vendorOf, vendors } from '../common/vendors.ts';
import type { Env, Login, Machine, Model, Vendor } from '../types.ts';
import { hasPlan, hasVariables, providerEnv } from './providers.ts';
import { loadSetup, type Setup } from './setup.ts';
import { extensionArgs, ISOLATION } from './wrapper.ts';

export interface Listed {
  provider: string;
  name: string;
  vendor: Vendor;
}

/** Changes with whatever decides which models Pi lists, but not when a login's token is refreshed. */
function cacheKey(env: Env, setup: Setup, { readFile }: Machine): string {
  const credentials = Object.entries(setup.credentials).map(([provider, { type }]) => [provider, type]);
  const facts = [setup.folder, setup.launch, Object.keys(env).sort(), credentials, setup.definitions];
  // Pi creates this file, empty, on its first start.
  const refreshedCatalogue = readFile(join(setup.folder, 'models-store.json'))?.trim() ?? '{}';
  return createHash('sha256').update(JSON.stringify(facts)).update(refreshedCatalogue).digest('hex');
}

/** The models that Pi has credentials for, given these variables. */
async function listModels(env: Env, setup: Setup, machine: Machine): Promise<Listed[]> {
  const options = { env, cacheKey: cacheKey(env, setup, machine) };
  const { stdout } = await machine.probe([...ISOLATION, ...extensionArgs(machine), '--list-models'], options);
  const rows = stdout.matchAll(/^(\S+) +(\S+) +[\d.]+[KM]? +[\d.]+[KM]? +(?:yes|no)\b/gm);
  return [...rows].map(([, provider = '', name = '']) => ({ provider, name, vendor: vendorOf(`${provider}/${name}`) }));
}

const FIRST_VENDORS = ['xai', 'deepseek', 'moonshot'];
const LATER_VENDORS = ['anthropic', 'openai', 'google', ...vendors, UNKNOWN_VENDOR];
// A key for one of these is taken as meant for the first vendors; AWS_PROFILE or HF_TOKEN is not. Makers come first.
const KEY_PROVIDERS = ['xai', 'deepseek', 'kimi-coding', 'moonshotai', 'opencode-go', 'opencode', 'openrouter'];

const idOf = ({ provider, name }: Listed) => `${provider}/${name}`;
const generationOf = ({ name }: Listed) => /\d+([.-]\d\d?(?!\d))?/.exec(name)?.[0];

/** The providers that may be used unasked, best first: plans, then the rest that are set up, then bare keys. */
function usableProviders(setup: Setup, machine: Machine): string[] {
  const place = (provider: string) => Number(hasPlan(provider, setup) === (machine.settings.billing === 'key'));
  const keyed = KEY_PROVIDERS.filter((provider) => !setup.isBound && hasVariables(provider, machine));
  return [...new Set([...setup.providers, ...keyed])].sort((a, b) => place(a) - place(b));
}

function best(listed: readonly Listed[], providers: readonly string[]): Listed | undefined {
  const place = ({ provider }: Listed) =>
    providers.includes(provider) ? providers.indexOf(provider) : providers.length;
  return listed.toSorted((a, b) => place(a) - place(b) || byMerit(a.name, b.name))[0];
}

/** One model for each vendor: the user's own default, or else the newest. */
export async function defaultModels(machine: Machine): Promise<Model[]> {
  const setup = await loadSetup(machine);
  // The call then fails, and says why.
  if (setup.broken) return [{ id: null, vendor: UNKNOWN_VENDOR }];
  const providers = usableProviders(setup, machine);
  if (providers.length === 0) return [];
  const listed = (await listModels(providerEnv(providers, setup, machine), setup, machine)).filter(
    (row) => !setup.isBound || providers.includes(row.provider),
  );
  const { defaultProvider, defaultModel } = setup.settings;
  const usual = best(
    listed.filter(({ provider, name }) => name === defaultModel && provider === (defaultProvider ?? provider)),
    providers,
  );

  function choose(vendor: Vendor): Model[] {
    const unasked = vendor === UNKNOWN_VENDOR ? Object.keys(setup.definitions) : setup.providers;
    const allowed = providers.filter((provider) => FIRST_VENDORS.includes(vendor) || unasked.includes(provider));
    const offers = listed.filter((row) => row.vendor === vendor && (allowed.includes(row.provider) || row === usual));
    const newest = best(offers, providers);
    const isOverruled = usual && machine.settings.billing && newest?.provider !== usual.provider;
    const first = usual?.vendor === vendor && !isOverruled ? usual : newest;
    if (!first) return [];
    // An account that is refused a model is mostly refused its whole generation. The same provider keeps the same bill.
    const others = offers.filter((row) => row !== first && row.provider === first.provider);
    const ofAnother = others.filter((row) => generationOf(row) !== generationOf(first));
    const second = vendor !== UNKNOWN_VENDOR && (best(ofAnother, providers) ?? best(others, providers));
    return [{ ...modelOf(idOf(first), machine), ...(second && { secondChoice: idOf(second) }) }];
  }

  return [...new Set([...FIRST_VENDORS, ...(usual ? [usual.vendor] : []), ...LATER_VENDORS])].flatMap(choose);
}

/** Listing calls no provider, so here Pi may see every key. */
async function listAll(setup: Setup, machine: Machine): Promise<Listed[]> {
  if (setup.broken) return [];
  const keys = pickEnv(machine.env, [
    /_API_KEY$/,
    /^(AWS|AZURE_OPENAI|CLOUDFLARE|GOOGLE)_/,
    /^(HF|COPILOT_GITHUB)_TOKEN$/,
  ]);
  return listModels({ ...keys, ...providerEnv(setup.providers, setup, machine) }, setup, machine);
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  return (await listAll(await loadSetup(machine), machine)).map((row) => modelOf(idOf(row), machine));
}

/** Settles the provider here, since it decides which key Pi gets, and Pi refuses a name that several offer. */
export async function namedModel(id: string, machine: Machine): Promise<Model> {
  const setup = await loadSetup(machine);
  const [prefix = '', name] = id.split('/');
  if (name && (setup.providers.includes(prefix) || hasVariables(prefix, machine))) return modelOf(id, machine);
  const listed = await listAll(setup, machine);
  const providers = usableProviders(setup, machine);
  const exact = listed.filter((row) => row.name === id);
  const partial = listed.filter((row) => providers.includes(row.provider) && idOf(row).includes(id.toLowerCase()));
  const row = best(exact, providers) ?? best(partial, providers);
  return modelOf(row ? idOf(row) : id, machine);
}

export async function login(machine: Machine): Promise<Login> {
  const setup = await loadSetup(machine);
  if (setup.broken) return { state: 'unknown', detail: setup.broken.message };
  const providers = new Set((await listAll(setup, machine)).map((row) => row.provider));
  if (providers.size === 0) return { state: 'logged-out', detail: 'Pi lists no provider with credentials.' };
  return { state: 'ok', detail: `Credentials for ${[...providers].join(', ')}.` };
}
