import { pickEnv } from '../common/env.ts';
import { modelOf } from '../common/model.ts';
import { byMerit } from '../common/ranking.ts';
import { UNKNOWN_VENDOR, vendors } from '../common/vendors.ts';
import type { Login, Machine, Model, Vendor } from '../types.ts';
import { type Listed, listModels } from './listing.ts';
import { hasLogin, hasVariables, providerEnv } from './providers.ts';
import { readSetup, type Setup } from './setup.ts';

const FIRST_VENDORS = ['xai', 'deepseek', 'moonshot'];
const LATER_VENDORS = ['anthropic', 'openai', 'google', ...vendors, UNKNOWN_VENDOR];
// A key for one of these is taken as meant for the first vendors; AWS_PROFILE or HF_TOKEN is not. Makers come first.
const KEY_PROVIDERS = ['xai', 'deepseek', 'kimi-coding', 'moonshotai', 'opencode-go', 'opencode', 'openrouter'];

const idOf = ({ provider, name }: Listed) => `${provider}/${name}`;

/** The providers that may be used unasked, best first: logins, then the rest that are set up, then bare keys. */
function usableProviders(setup: Setup, machine: Machine): string[] {
  const place = (provider: string) => Number(hasLogin(provider, setup) === (machine.settings.billing === 'key'));
  const keyed = KEY_PROVIDERS.filter((provider) => hasVariables(provider, machine));
  return [...new Set([...setup.providers, ...keyed])].sort((a, b) => place(a) - place(b));
}

function best(listed: readonly Listed[], providers: readonly string[]): Listed | undefined {
  const place = ({ provider }: Listed) =>
    providers.includes(provider) ? providers.indexOf(provider) : providers.length;
  return listed.toSorted((a, b) => place(a) - place(b) || byMerit(a.name, b.name))[0];
}

/** One model for each vendor. */
export async function defaultModels(machine: Machine): Promise<Model[]> {
  const setup = readSetup(machine);
  // The call then fails, and names the file.
  if (setup.broken) return [{ id: null, vendor: UNKNOWN_VENDOR }];
  const providers = usableProviders(setup, machine);
  if (providers.length === 0) return [];
  const listed = await listModels(providerEnv(providers, setup, machine), setup, machine);
  const { defaultProvider, defaultModel } = setup.settings;
  const usual = listed.find(({ provider, name }) => provider === defaultProvider && name === defaultModel);

  function choose(vendor: Vendor): Listed | undefined {
    // Ids that name no maker cannot be ranked, so the user's own choice stands.
    if (vendor === UNKNOWN_VENDOR && usual?.vendor === vendor) return usual;
    const unasked = vendor === UNKNOWN_VENDOR ? Object.keys(setup.definitions) : setup.providers;
    const allowed = FIRST_VENDORS.includes(vendor) ? providers : unasked;
    const offers = listed.filter((row) => row.vendor === vendor && allowed.includes(row.provider));
    return best(offers, providers);
  }

  const order = new Set([...FIRST_VENDORS, ...(usual ? [usual.vendor] : []), ...LATER_VENDORS]);
  return [...order].flatMap((vendor) => choose(vendor) ?? []).map((row) => modelOf(idOf(row), machine));
}

/** Listing calls no provider, so here Pi may see every key. */
function listAll(setup: Setup, machine: Machine): Promise<Listed[]> {
  const keys = pickEnv(machine.env, [
    /_API_KEY$/,
    /^(AWS|AZURE_OPENAI|CLOUDFLARE|GOOGLE)_/,
    /^(HF|COPILOT_GITHUB)_TOKEN$/,
  ]);
  return listModels({ ...keys, ...providerEnv(setup.providers, setup, machine) }, setup, machine);
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  return (await listAll(readSetup(machine), machine)).map((row) => modelOf(idOf(row), machine));
}

/** Settles the provider here, since it decides which key Pi gets, and Pi refuses a name that several offer. */
export async function namedModel(id: string, machine: Machine): Promise<Model> {
  const setup = readSetup(machine);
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
  const providers = new Set((await listAll(readSetup(machine), machine)).map((row) => row.provider));
  if (providers.size === 0) return { state: 'logged-out', detail: 'Pi lists no provider with credentials.' };
  return { state: 'ok', detail: `Credentials for ${[...providers].join(', ')}.` };
}
