import * as z from 'zod/mini';
import { clampEffort } from '../common/effort.ts';
import { parseJson } from '../common/json.ts';
import { modelOf } from '../common/model.ts';
import { UNKNOWN_VENDOR } from '../common/vendors.ts';
import type { Call, Machine, Model } from '../types.ts';
import { HANDSHAKE, ISOLATION_ENV } from './flags.ts';
import { providerOf } from './provider.ts';

const Entry = z.object({
  value: z.string(),
  resolvedModel: z.optional(z.string()),
  supportedEffortLevels: z.optional(z.array(z.string())),
});
const Handshake = z.object({ response: z.object({ response: z.object({ models: z.array(Entry) }) }) });

const COMMON_EFFORTS = ['low', 'medium', 'high'];
const FLAG_EFFORTS = [...COMMON_EFFORTS, 'xhigh', 'max'];

export async function defaultModels(machine: Machine): Promise<Model[]> {
  const provider = providerOf(machine);
  // `invoke` reports broken settings.
  if (provider.kind === 'failure') return [{ id: null, vendor: 'anthropic' }];
  return [{ id: provider.model || null, vendor: provider.vendorOf(provider.model) }];
}

export async function namedModel(id: string, machine: Machine): Promise<Model> {
  const { vendor } = modelOf(id, machine);
  if (vendor !== UNKNOWN_VENDOR && vendor !== 'anthropic') return { id, vendor };
  // An id that names no family, such as a Bedrock profile, is most likely Anthropic's.
  const provider = providerOf(machine);
  return { id, vendor: provider.kind === 'failure' ? 'anthropic' : provider.vendorOf(id) };
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  const entries = (await entriesOf(machine)).filter(({ value }) => value !== 'default');
  return entries.map(({ value, supportedEffortLevels }) => ({
    id: value,
    vendor: 'anthropic',
    efforts: supportedEffortLevels,
  }));
}

/** Only an effort that some models lack is worth a look at the catalogue. */
export async function effortFor({ effort, model }: Call, machine: Machine): Promise<string> {
  const wanted = clampEffort(effort, FLAG_EFFORTS);
  if (COMMON_EFFORTS.includes(wanted)) return wanted;
  const id = model.id ?? 'default';
  const entry = (await entriesOf(machine)).find(({ value, resolvedModel }) => id === value || id === resolvedModel);
  return clampEffort(wanted, entry?.supportedEffortLevels);
}

async function entriesOf(machine: Machine): Promise<z.output<typeof Entry>[]> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return [];
  const models = Object.entries(provider.env).filter(([name]) => name.endsWith('_MODEL'));
  const { stdout } = await machine.probe(HANDSHAKE.args, {
    env: { ...provider.env, ...ISOLATION_ENV },
    input: HANDSHAKE.input,
    cacheKey: JSON.stringify([provider.billing, models]),
  });
  return stdout.split('\n').flatMap((line) => parseJson(line, Handshake)?.response.response.models ?? []);
}
