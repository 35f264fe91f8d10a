import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import { lenient, text } from '../common/lenient.ts';
import { byMerit } from '../common/ranking.ts';
import { modelOf, UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Login, Machine, Model } from '../types.ts';
import { readSetup, type Setup } from './setup.ts';

/** With these, Copilot answers questions about itself on stdio. It starts no session, and calls no model. */
export const HEADLESS = ['--headless', '--stdio', '--no-auto-update', '--disable-client-telemetry'];

const Entry = z.object({
  id: z.string(),
  policy: lenient(z.object({ state: text })),
  supportedReasoningEfforts: lenient(z.array(z.string())),
});
const Listing = z.object({ result: z.object({ models: z.array(Entry) }) });
const Status = z.object({ result: z.object({ isAuthenticated: z.boolean(), statusMessage: text }) });

// Then the others, as Copilot lists them.
const FIRST_VENDORS = ['openai', 'anthropic', 'xai', 'google'];

async function ask(method: string, { env, files }: Setup, machine: Machine, cacheKey?: string) {
  const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: {} });
  const { stdout, stderr } = await machine.probe(HEADLESS, {
    // A probe runs in a throwaway folder.
    env: { ...env, COPILOT_HOME: '.' },
    files,
    input: `Content-Length: ${request.length}\r\n\r\n${request}`,
    reply: /"result":/,
    cacheKey,
  });
  return { reply: /\{"jsonrpc".*/.exec(stdout)?.[0], stderr };
}

/** What the account may use. `auto` is left out: GitHub's choice could be the author's vendor. */
async function listed(setup: Setup, machine: Machine): Promise<Model[]> {
  if (setup.env.COPILOT_PROVIDER_BASE_URL) return [];
  const { reply } = await ask(
    'models.list',
    setup,
    machine,
    JSON.stringify([setup.account, setup.env.COPILOT_GH_HOST]),
  );
  return (parseJson(reply, Listing)?.result.models ?? [])
    .filter(({ id, policy }) => id !== 'auto' && (policy?.state ?? 'enabled') === 'enabled')
    .map(({ id, supportedReasoningEfforts: efforts = [] }) => ({ ...modelOf(id, machine), efforts }));
}

export async function namedModel(id: string, machine: Machine): Promise<Model> {
  const setup = readSetup(machine);
  if (setup.kind === 'failure') return modelOf(id, machine);
  // A provider of the user's own is asked for these, whatever the id.
  const { COPILOT_PROVIDER_WIRE_MODEL: sent = '', COPILOT_PROVIDER_MODEL_ID: base = '' } = setup.env;
  const vendor = [sent, base].map(vendorOf).find((each) => each !== UNKNOWN_VENDOR);
  if (vendor && setup.hasProvider) return { id, vendor };
  return (await listed(setup, machine)).find((model) => model.id === id) ?? modelOf(id, machine);
}

/** One model for each vendor. With a provider of the user's own, their model and no other: it may be a local one. */
export async function defaultModels(machine: Machine): Promise<Model[]> {
  const setup = readSetup(machine);
  // The call then fails, and names the file.
  if (setup.kind === 'failure') return [{ id: null, vendor: UNKNOWN_VENDOR }];
  const own = setup.model ?? setup.env.COPILOT_PROVIDER_MODEL_ID;
  if (setup.hasProvider) return own && own !== 'auto' ? [await namedModel(own, machine)] : [];
  const models = (await listed(setup, machine)).filter(({ vendor }) => vendor !== UNKNOWN_VENDOR);
  const best = models.toSorted((a, b) => Number(b.id === own) - Number(a.id === own) || byMerit(`${a.id}`, `${b.id}`));
  const vendors = new Set([...FIRST_VENDORS, ...models.map(({ vendor }) => vendor)]);
  return [...vendors].flatMap((vendor) => best.find((model) => model.vendor === vendor) ?? []);
}

export async function catalogue(machine: Machine): Promise<Model[]> {
  const setup = readSetup(machine);
  if (setup.kind === 'failure') return [];
  return setup.hasProvider ? defaultModels(machine) : listed(setup, machine);
}

export async function login(machine: Machine): Promise<Login> {
  const setup = readSetup(machine);
  if (setup.kind === 'failure') return { state: 'unknown', detail: setup.message };
  if (setup.hasProvider) return { state: 'unknown', detail: 'A provider of your own, with its own credentials' };
  const { reply, stderr } = await ask('auth.getStatus', setup, machine);
  const status = parseJson(reply, Status)?.result;
  if (!status) return { state: 'unknown', detail: stderr.trim() };
  return status.isAuthenticated
    ? { state: 'ok', detail: `Logged in (${status.statusMessage})` }
    : { state: 'logged-out', detail: 'Not logged in' };
}
