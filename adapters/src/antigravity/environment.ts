import { join } from 'node:path';
import * as z from 'zod/mini';
import { onKey, onOther, onPlan } from '../common/bill.ts';
import { isOn, pickEnv } from '../common/env.ts';
import { parseJson } from '../common/json.ts';
import type { Bill, Env, Machine } from '../types.ts';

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
