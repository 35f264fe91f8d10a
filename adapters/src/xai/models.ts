import { UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Login, Machine, Model } from '../types.ts';
import { configLayers, endpointOf, overlay } from './config.ts';
import { grokEfforts } from './efforts.ts';
import { providerEnv } from './environment.ts';

export function namedModel(id: string, machine: Machine): Model {
  const endpoint = endpointOf(id, configLayers(machine));
  const sent = endpoint.model ?? id;
  const told = vendorOf(sent);
  const untold = machine.settings.vendor ?? (endpoint.base_url ? UNKNOWN_VENDOR : 'xai');
  return {
    id,
    vendor: told === UNKNOWN_VENDOR ? untold : told,
    efforts: grokEfforts(sent) ?? ['low', 'medium', 'high'],
  };
}

/** The user's own default, which may be another vendor's model behind a gateway. */
export function defaultModel(machine: Machine): Model {
  const configured = [...configLayers(machine), overlay(machine)].findLast((layer) => layer.models?.default);
  const id = machine.env.GROK_DEFAULT_MODEL || configured?.models?.default;
  return id ? namedModel(id, machine) : { id: null, vendor: 'xai', efforts: ['low', 'medium', 'high', 'xhigh'] };
}

function listModels(machine: Machine) {
  return machine.probe(['--no-auto-update', 'models'], { env: providerEnv(defaultModel(machine), machine) });
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  const { stdout } = await listModels(machine);
  return [...stdout.matchAll(/^ +[*-] (\S+)/gm)].map(([, id = '']) => namedModel(id, machine));
}

/** `grok models` exits 0 either way; its first line tells. */
export async function login(machine: Machine): Promise<Login> {
  const { exitCode, stdout, stderr } = await listModels(machine);
  const detail = (stdout.trim() || stderr.trim()).split(/\r?\n/)[0] ?? '';
  if (/not authenticated/i.test(detail)) return { state: 'logged-out', detail };
  return { state: exitCode === 0 && /logged in|using/i.test(detail) ? 'ok' : 'unknown', detail };
}
