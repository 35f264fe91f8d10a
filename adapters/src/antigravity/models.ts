import { join } from 'node:path';
import * as z from 'zod/mini';
import { onKey, onOther, onPlan } from '../common/bill.ts';
import { clampEffort } from '../common/effort.ts';
import { isOn, pickEnv } from '../common/env.ts';
import { failureOfExit } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { byMerit } from '../common/ranking.ts';
import { modelOf } from '../common/vendors.ts';
import type { Bill, Env, Login, Machine, Model } from '../types.ts';
import { RULES } from './events.ts';

const Settings = z.object({ modelProvider: z.string() });
const PROVIDER_SETTINGS = [
  /^GOOGLE_\w+_BASE_URL$/,
  /^GOOGLE_CLOUD_(PROJECT|QUOTA_PROJECT|LOCATION)$/,
  'AGY_ADC_AUTH',
  // Without these, code meant for a gateway would go to Google.
  /^AGY_(LLM_)?GATEWAY_/,
  'CLOUD_CODE_URL',
];
const CLOUD_CREDENTIALS = ['GOOGLE_APPLICATION_CREDENTIALS', 'CLOUDSDK_CONFIG'];

/** Only this setting moves `agy` from its login to a Gemini key. */
function usesKey({ home, readFile }: Machine): boolean {
  const settings = parseJson(readFile(join(home, '.gemini', 'antigravity-cli', 'settings.json')), Settings);
  return settings?.modelProvider === 'gemini';
}

export function providerEnv(machine: Machine): Env {
  return pickEnv(machine.env, [
    ...PROVIDER_SETTINGS,
    ...(usesKey(machine) ? ['GEMINI_API_KEY'] : []),
    ...(isOn(machine.env.AGY_ADC_AUTH) ? CLOUD_CREDENTIALS : []),
  ]);
}

export function billing(machine: Machine): Bill {
  if (machine.env.AGY_LLM_GATEWAY_URL) return onOther('your gateway');
  if (isOn(machine.env.AGY_ADC_AUTH)) return onKey('your Google Cloud project, paid per token');
  return usesKey(machine) ? onKey('GEMINI_API_KEY, paid per token') : onPlan('your Antigravity login');
}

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
