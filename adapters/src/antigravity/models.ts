import { clampEffort } from '../common/effort.ts';
import { failureOfExit } from '../common/failures.ts';
import { modelOf } from '../common/model.ts';
import { byMerit } from '../common/ranking.ts';
import type { Login, Machine, Model } from '../types.ts';
import { billing, providerEnv } from './environment.ts';
import { RULES } from './failures.ts';

const VENDORS = ['google', 'anthropic', 'openai'];
const EFFORT_SUFFIX = /-(minimal|low|medium|high|xhigh|max)$/;

/** `agy` lists a slug for each effort of a model; here they become one model with its efforts. */
function modelsIn(listing: string, machine: Machine): Model[] {
  const efforts = new Map<string, string[]>();
  for (const [slug] of listing.matchAll(/^\S+(?=\t)/gm)) {
    const id = slug.replace(EFFORT_SUFFIX, '');
    efforts.set(id, [...(efforts.get(id) ?? []), ...(slug.match(EFFORT_SUFFIX)?.slice(1) ?? [])]);
  }
  return [...efforts].map(([id, levels]) => ({
    ...modelOf(id, machine),
    ...(levels.length > 0 && { efforts: levels }),
  }));
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  const { stdout } = await machine.probe(['models'], {
    env: providerEnv(machine),
    cacheKey: `${billing(machine).text} ${machine.env.AGY_LLM_GATEWAY_MODELS}`,
  });
  return modelsIn(stdout, machine);
}

export async function defaultModels(machine: Machine): Promise<Model[]> {
  const ranked = (await catalogue(machine)).sort((a, b) => byMerit(a.id ?? '', b.id ?? ''));
  return VENDORS.flatMap((vendor) => ranked.find((model) => model.vendor === vendor) ?? []);
}

/** A slug that ends in an effort is used as it stands. */
export async function namedModel(id: string, machine: Machine): Promise<Model> {
  const listed = EFFORT_SUFFIX.test(id) ? [] : await catalogue(machine);
  return listed.find((model) => model.id === id) ?? modelOf(id, machine);
}

export function slugOf({ id, efforts }: Model, effort: string): string | null {
  return id && efforts ? `${id}-${clampEffort(effort, efforts)}` : id;
}

export async function login(machine: Machine): Promise<Login> {
  const exit = await machine.probe(['models'], { env: providerEnv(machine) });
  const { length } = modelsIn(exit.stdout, machine);
  if (length > 0) return { state: 'ok', detail: `It offers ${length} models.` };
  const { outcome, message } = failureOfExit(exit, RULES);
  return { state: outcome === 'auth' ? 'logged-out' : 'unknown', detail: message };
}
