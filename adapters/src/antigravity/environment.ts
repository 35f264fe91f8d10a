import { join } from 'node:path';
import * as z from 'zod/mini';
import { pickEnv } from '../common/env.ts';
import { parseJson } from '../common/json.ts';
import type { Env, Machine } from '../types.ts';

const Settings = z.object({ modelProvider: z.string() });
const PROVIDER_SETTINGS = [/^GOOGLE_\w+_BASE_URL$/, /^GOOGLE_CLOUD_(PROJECT|LOCATION)$/];

/** Only this setting moves `agy` from its login to a Gemini key. */
export function usesKey({ home, readFile }: Machine): boolean {
  const settings = parseJson(readFile(join(home, '.gemini', 'antigravity-cli', 'settings.json')), Settings);
  return settings?.modelProvider === 'gemini';
}

export function providerEnv(machine: Machine): Env {
  return pickEnv(machine.env, [...PROVIDER_SETTINGS, ...(usesKey(machine) ? ['GEMINI_API_KEY'] : [])]);
}
