import { createHash } from 'node:crypto';
import { byMerit } from '../common/ranking.ts';
import { modelOf, providerOf, UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Login, Machine, Model } from '../types.ts';
import { isolatedIn, providerEnv } from './environment.ts';
import { configFor, readSetup, type Setup } from './setup.ts';

const FREE = /[-:/]free$/;
const nameOf = (id: string) => id.slice(id.indexOf('/') + 1);

/** A model in the config may be an alias, whose `id` is what the provider is asked for. */
function described(id: string, { config }: Setup, machine: Machine): Model {
  const real = config.provider?.[providerOf(id)]?.models?.[nameOf(id)]?.id;
  const byReal = real && vendorOf(real);
  return byReal && byReal !== UNKNOWN_VENDOR ? { id, vendor: byReal } : modelOf(id, machine);
}

/** The models of the providers that the user has set up. OpenCode also lists its free ones, to everybody. */
async function listed(setup: Setup, machine: Machine): Promise<Model[]> {
  const providers = [...new Set([...setup.providers, ...(setup.config.model ? [providerOf(setup.config.model)] : [])])];
  if (providers.length === 0) return [];
  const env = {
    ...Object.assign({}, ...providers.map((provider) => providerEnv(provider, setup, machine))),
    // A probe runs in a throwaway folder.
    ...isolatedIn('.', machine),
    OPENCODE_DB: ':memory:',
    OPENCODE_CONFIG_CONTENT: JSON.stringify(configFor(providers, setup)),
  };
  const facts = JSON.stringify([providers, setup.config, Object.keys(env)]);
  const cacheKey = createHash('sha256').update(facts).digest('hex');
  const { stdout } = await machine.probe(['models', '--pure'], { env, cacheKey });
  const ids = stdout.match(/^[\w.-]+\/\S+/gm) ?? [];
  const offered = providers.flatMap((provider) => ids.filter((id) => providerOf(id) === provider).sort(byMerit));
  return offered.map((id) => described(id, setup, machine));
}

/** The configured model and no other, since it may be a local one. Failing that, the best of each vendor. */
export async function defaultModels(machine: Machine): Promise<Model[]> {
  const setup = readSetup(machine);
  // The call then fails, and names the file.
  if (setup.broken) return [{ id: null, vendor: UNKNOWN_VENDOR }];
  if (setup.config.model) return [described(setup.config.model, setup, machine)];
  // A model that names no maker may be a free trial that keeps what it is sent.
  const isDefined = (id: string) => setup.config.provider?.[providerOf(id)]?.models?.[nameOf(id)];
  const fit = (await listed(setup, machine)).filter(
    ({ id, vendor }) =>
      id && (isDefined(id) || (vendor !== UNKNOWN_VENDOR && vendorOf(id) === vendor && !FREE.test(id))),
  );
  return fit.filter((model) => fit.find(({ vendor }) => vendor === model.vendor) === model);
}

export const catalogue = (machine: Machine) => listed(readSetup(machine), machine);

/** OpenCode wants `provider/model`. A bare name is looked up among the user's own providers. */
export async function namedModel(id: string, machine: Machine): Promise<Model> {
  const setup = readSetup(machine);
  const offers = id.includes('/') ? [] : await listed(setup, machine);
  return offers.find((model) => model.id?.endsWith(`/${id}`)) ?? described(id, setup, machine);
}

export async function login(machine: Machine): Promise<Login> {
  const { providers, config, broken } = readSetup(machine);
  if (broken) return { state: 'unknown', detail: `${broken} could not be read` };
  if (providers.length > 0) return { state: 'ok', detail: providers.join(', ') };
  const hasModel = config.model || machine.settings.models;
  return { state: hasModel ? 'unknown' : 'logged-out', detail: 'no provider is set up' };
}
