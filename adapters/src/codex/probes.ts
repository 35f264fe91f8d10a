import { pickEnv } from '../common/env.ts';
import type { Exit, Machine } from '../types.ts';
import { homeVariables } from './provider.ts';

/** For questions whose answer changes only with the binary. */
export function cachedProbe(args: readonly string[], machine: Machine): Promise<Exit> {
  return machine.probe(args, { env: pickEnv(machine.env, homeVariables), cacheKey: 'codex' });
}

export async function versionOf(machine: Machine): Promise<string | undefined> {
  return (await cachedProbe(['--version'], machine)).stdout.match(/\d+\.\d+\.\d+\S*/)?.[0];
}
