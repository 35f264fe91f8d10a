import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { vendorOf } from '../common/vendors.ts';
import type { Env, Machine, Vendor } from '../types.ts';
import type { Setup } from './setup.ts';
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
export async function listModels(env: Env, setup: Setup, machine: Machine): Promise<Listed[]> {
  const options = { env, cacheKey: cacheKey(env, setup, machine) };
  const { stdout } = await machine.probe([...ISOLATION, ...extensionArgs(machine), '--list-models'], options);
  const rows = stdout.matchAll(/^(\S+) +(\S+) +[\d.]+[KM]? +[\d.]+[KM]? +(?:yes|no)\b/gm);
  return [...rows].map(([, provider = '', name = '']) => ({ provider, name, vendor: vendorOf(`${provider}/${name}`) }));
}
