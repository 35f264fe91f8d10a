import { onKey, onOther } from '../common/bill.ts';
import { failure } from '../common/failures.ts';
import type { Bill, Failure, Login, Machine } from '../types.ts';

export const SET_UP =
  'ADVERSARIAL_REVIEW_API_BASE_URL=https://api.x.ai/v1 ADVERSARIAL_REVIEW_API_KEY_VARIABLE=XAI_API_KEY ADVERSARIAL_REVIEW_API_MODEL=<model>';

export interface Endpoint {
  kind: 'endpoint';
  baseUrl: string;
  hostname: string;
  protocol: 'chat' | 'responses';
  apiKey: string | undefined;
  headers: Record<string, string>;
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

/** Azure takes a key in a header of its own, and only an Entra token, which is a JWT, as a bearer. */
function headersFor({ hostname, searchParams }: URL, key: string): Record<string, string> {
  const isAzure = /\.azure(-api)?\.(com|net|us|cn)$/.test(hostname) || searchParams.has('api-version');
  return { authorization: `Bearer ${key}`, ...(isAzure && !key.startsWith('eyJ') && { 'api-key': key }) };
}

export function endpointOf(machine: Machine): Endpoint | Failure {
  const { baseUrl = '', protocol } = machine.settings;
  if (!URL.canParse(baseUrl)) return failure('missing', 'It has no valid base URL.', { fix: SET_UP });
  const apiKey = keyOf(machine);
  if (typeof apiKey === 'object') return apiKey;
  const url = new URL(baseUrl);
  // OpenAI's newer models take tools together with an effort only in the Responses API.
  const usual =
    ['api.x.ai', 'api.openai.com'].includes(url.hostname) || /\/responses\/?$/.test(url.pathname)
      ? 'responses'
      : 'chat';
  // Providers' consoles show the whole address of a request, and people paste that.
  url.pathname = url.pathname.replace(/\/(chat\/completions|responses)?\/?$/, '');
  const headers = apiKey ? headersFor(url, apiKey) : {};
  return { kind: 'endpoint', baseUrl: url.href, hostname: url.hostname, protocol: protocol ?? usual, apiKey, headers };
}

export function billing(machine: Machine): Bill {
  const endpoint = endpointOf(machine);
  if (endpoint.kind === 'failure') return onOther('not set up');
  const at = `at ${endpoint.hostname}`;
  return endpoint.apiKey ? onKey(`${machine.settings.keyVariable}, paid per token, ${at}`) : onOther(`no key, ${at}`);
}

export function login(machine: Machine): Login {
  const endpoint = endpointOf(machine);
  if (endpoint.kind === 'failure') return { state: 'logged-out', detail: endpoint.message };
  return { state: 'ok', detail: `${billing(machine).text} (not tried)` };
}
