import { isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { brokenConfig, readConfig } from '../common/destination.ts';
import { parseJson, plainJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Failure, Machine } from '../types.ts';
import { askWrapper, type Launch } from './wrapper.ts';

const Auth = z.record(z.string(), z.catch(z.looseObject({ type: z.optional(z.string()) }), {}));
const Models = z.object({ providers: z._default(z.record(z.string(), z.looseObject({})), {}) });
const paths = z.nullish(z.array(z.string()));
const Settings = z.object({
  defaultProvider: text,
  defaultModel: text,
  extensions: paths,
  packages: z.nullish(z.array(z.union([z.string(), z.object({ source: z.string(), extensions: paths })]))),
});

/** What the user has told Pi, in its agent folder. */
export interface Setup {
  folder: string;
  /** auth.json, by provider. A login has the type `oauth`. */
  credentials: z.output<typeof Auth>;
  /** models.json, by provider. */
  definitions: z.output<typeof Models>['providers'];
  settings: z.output<typeof Settings>;
  /** Every provider that one of those files names, or only those that a wrapper chooses. */
  providers: string[];
  /** Set where `pi` is a wrapper. */
  launch?: Launch;
  /** The wrapper chooses the providers, so no other gets the code. */
  isBound?: boolean;
  /** What could not be read may hold a gateway or a login, so no call is made. */
  broken?: Failure;
}

function readJson<Schema extends z.ZodMiniType>(path: string, schema: Schema, machine: Machine) {
  const content = plainJson(readConfig(path, machine));
  return parseJson(content?.trim() === '' ? '{}' : content, schema);
}

export const readSettings = (path: string, machine: Machine) => readJson(path, Settings, machine);

export const expandHome = (path: string, { home }: Machine) => path.replace(/^~(?=$|[/\\])/, () => home);

const usualFolder = (machine: Machine) =>
  expandHome(machine.env.PI_CODING_AGENT_DIR || join('~', '.pi', 'agent'), machine);

function readFolder(folder: string, machine: Machine): Setup {
  let broken: Failure | undefined;
  function read<Schema extends z.ZodMiniType>(name: string, schema: Schema) {
    const value = readJson(join(folder, name), schema, machine);
    if (!value) broken ??= brokenConfig('Pi', join(folder, name));
    return value;
  }
  const credentials = read('auth.json', Auth) ?? {};
  const definitions = read('models.json', Models)?.providers ?? {};
  const settings = read('settings.json', Settings) ?? {};
  const named = [settings.defaultProvider ?? [], Object.keys(credentials), Object.keys(definitions)].flat();
  return { folder, credentials, definitions, settings, providers: [...new Set(named)], broken };
}

function setupBehind(launch: Launch, machine: Machine): Setup {
  const setup = { ...readFolder(launch.folder, machine), launch };
  const { definitions, settings } = setup;
  if (launch.flags.some((flag) => /^--(provider|model)/.test(flag))) {
    const [defaultProvider = '', ...name] = launch.model?.split('/') ?? [];
    const chosen = { ...settings, defaultProvider, defaultModel: name.join('/') };
    return { ...setup, settings: chosen, providers: [defaultProvider], isBound: true };
  }
  const inFolder = launch.folder === resolve(usualFolder(machine)) ? [] : Object.keys(definitions);
  const gateways = [...Object.keys(launch.registered), ...inFolder.filter((name) => definitions[name]?.baseUrl)];
  // Where the user's own work goes to another provider, these are only more to choose from.
  const isBound = gateways.some((name) => name === (settings.defaultProvider ?? name));
  return { ...setup, providers: [...new Set([...gateways, ...(isBound ? [] : setup.providers)])], isBound };
}

const launches = new WeakMap<Machine, Launch>();

/** From files alone. It follows a wrapper only once `loadSetup` has asked it. */
export function readSetup(machine: Machine): Setup {
  const launch = launches.get(machine);
  return launch ? setupBehind(launch, machine) : readFolder(usualFolder(machine), machine);
}

export async function loadSetup(machine: Machine): Promise<Setup> {
  const usual = readSetup(machine);
  // A relative folder would be found beside the probe.
  const launch = isAbsolute(usual.folder) ? await askWrapper(machine) : undefined;
  if (launch?.kind === 'failure') return { ...usual, broken: launch };
  if (launch) launches.set(machine, launch);
  return launch ? readSetup(machine) : usual;
}
