import { failure } from '../common/failures.ts';
import type { Failure, Login, Machine } from '../types.ts';

export const SET_UP =
  'export ADVERSARIAL_REVIEW_API_BASE_URL=https://api.x.ai/v1 ADVERSARIAL_REVIEW_API_KEY_VARIABLE=XAI_API_KEY ADVERSARIAL_REVIEW_API_MODEL=<model>';

export interface Endpoint {
  kind: 'endpoint';
  baseUrl: string;
  hostname: string;
  apiKey: string | undefined;
}

/** Only the variable that the user named is read, so a key that merely sits in the environment is never billed. */
function keyOf({ env, settings: { keyVariable } }: Machine): string | undefined | Failure {
  if (!keyVariable) return undefined;
  // What stands here may be the key itself, so it is not repeated.
  if (!/^[A-Za-z_]\w*$/.test(keyVariable)) {
    return failure('auth', 'keyVariable must be the name of a variable, not a key.', { fix: SET_UP });
  }
  const key = env[keyVariable]?.trim() ?? '';
  if (/^[!-~]+$/.test(key)) return key;
  const fault = key ? 'holds characters that no key has' : 'is not set';
  return failure('auth', `${keyVariable} ${fault}.`, { fix: `export ${keyVariable}=<your key>` });
}

export function endpointOf(machine: Machine): Endpoint | Failure {
  const baseUrl = machine.settings.baseUrl?.replace(/\/(chat\/completions|responses)?\/?$/, '');
  if (!baseUrl || !URL.canParse(baseUrl)) return failure('missing', 'It has no valid base URL.', { fix: SET_UP });
  const apiKey = keyOf(machine);
  if (typeof apiKey === 'object') return apiKey;
  return { kind: 'endpoint', baseUrl, hostname: new URL(baseUrl).hostname, apiKey };
}

export function billing(machine: Machine): string {
  const endpoint = endpointOf(machine);
  if (endpoint.kind === 'failure') return 'not set up';
  const payer = endpoint.apiKey ? `${machine.settings.keyVariable}, paid per token` : 'no key';
  return `${payer}, at ${endpoint.hostname}`;
}

export function login(machine: Machine): Login {
  const endpoint = endpointOf(machine);
  if (endpoint.kind === 'failure') return { state: 'logged-out', detail: endpoint.message };
  return { state: 'ok', detail: `${billing(machine)} (not tried)` };
}
