// The flags that isolate Claude, and what it is asked under them without a model call: its models, login and options.

import * as z from 'zod/mini';
import { rejectedOneByOne } from '../common/checks.ts';
import { clampEffort } from '../common/effort.ts';
import { parseJson } from '../common/json.ts';
import { modelOf, UNKNOWN_VENDOR } from '../common/vendors.ts';
import type { Call, Login, Machine, Model } from '../types.ts';
import { hasManagedServers } from './policy.ts';
import { providerOf } from './provider.ts';

// `--safe-mode` alone still applies the repository's base URL and runs its apiKeyHelper; `--restricted` stops both.
const ISOLATION = [
  '--print',
  '--output-format=stream-json',
  '--verbose',
  '--safe-mode',
  '--restricted',
  '--strict-mcp-config',
  '--disable-slash-commands',
  '--permission-mode=dontAsk',
];

/** With `--safe-mode` no server starts in any case. */
export const isolation = (machine: Machine) =>
  ISOLATION.filter((flag) => flag !== '--strict-mcp-config' || !hasManagedServers(machine));

export const ISOLATION_ENV = {
  // Without it, `@path` anywhere in the prompt uploads that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
};

/** With these, Claude starts, answers one question about itself and ends, without a model call. */
const HANDSHAKE = {
  args: ['--no-session-persistence', '--input-format=stream-json'],
  input: `${JSON.stringify({ type: 'control_request', request_id: '1', request: { subtype: 'initialize' } })}\n`,
};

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
  const { stdout } = await machine.probe([...isolation(machine), ...HANDSHAKE.args], {
    env: { ...provider.env, ...ISOLATION_ENV },
    input: HANDSHAKE.input,
    cacheKey: JSON.stringify([provider.billing, models]),
  });
  return stdout.split('\n').flatMap((line) => parseJson(line, Handshake)?.response.response.models ?? []);
}

const Status = z.object({ loggedIn: z.boolean(), authMethod: z.optional(z.string()) });

export async function login(machine: Machine): Promise<Login> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return { state: 'unknown', detail: provider.message };
  if (provider.settings.apiKeyHelper) return { state: 'ok', detail: 'A key from apiKeyHelper' };
  // Without the user's settings, which could sign it in to another vendor.
  const args = ['--setting-sources=', 'auth', 'status'];
  const { stdout, stderr } = await machine.probe(args, { env: { ...provider.env, ...ISOLATION_ENV } });
  const status = parseJson(stdout, Status);
  if (!status) return { state: 'unknown', detail: stderr.trim() };
  if (!status.loggedIn) return { state: 'logged-out', detail: 'Not logged in' };
  return { state: 'ok', detail: `Logged in (${status.authMethod})` };
}

/** It is given no prompt, so it calls no model. */
export async function rejectedFlags(machine: Machine): Promise<string[]> {
  // A missing file or conversation is an error too, but one that comes only after every option was accepted.
  const all = [
    ...ISOLATION,
    ...HANDSHAKE.args,
    '--tools=WebSearch',
    '--mcp-config={"mcpServers":{}}',
    '--settings={}',
    '--effort=high',
    '--model=opus',
    '--json-schema={"type":"object"}',
    '--system-prompt-file=system.md',
    '--resume=00000000-0000-4000-8000-000000000000',
  ];
  return rejectedOneByOne(all, async (args) => {
    const { stderr } = await machine.probe(args, { env: ISOLATION_ENV, input: '' });
    return stderr.match(/error: (?:unknown )?option '(--[\w-]+)/)?.[1];
  });
}
