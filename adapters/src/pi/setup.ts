import { join, sep } from 'node:path';
import * as z from 'zod/mini';
import { brokenConfig, parseJsonc, readConfig, scriptsAt } from '../common/destination.ts';
import { failure } from '../common/failures.ts';
import { text } from '../common/lenient.ts';
import type { Failure, Machine } from '../types.ts';
import { askLaunch, choosesModel, expandHome, type Launch, wrapperExtensions, wrapperFolder } from './wrapper.ts';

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
  /** Set where a wrapper gives Pi a model, a key or extensions. */
  launch?: Launch;
  /** The wrapper chooses the providers, so no other gets the code. */
  isBound?: boolean;
  /** What could not be read may hold a gateway or a login, so no call is made. */
  broken?: Failure;
}

export const readSettings = (path: string, machine: Machine) => parseJsonc(readConfig(path, machine), Settings);

const FILES = ['auth.json', 'models.json', 'settings.json'];

const defaultFolder = ({ home }: Machine) => join(home, '.pi', 'agent');

const agentFolder = (machine: Machine) =>
  wrapperFolder(machine) ?? expandHome(machine.env.PI_CODING_AGENT_DIR || defaultFolder(machine), machine);

function readFolder(folder: string, machine: Machine): Setup {
  let broken: Failure | undefined;
  function read<Schema extends z.ZodMiniType>(name: string, schema: Schema) {
    const value = parseJsonc(readConfig(join(folder, name), machine), schema);
    if (!value) broken ??= brokenConfig('Pi', join(folder, name));
    return value;
  }
  const credentials = read('auth.json', Auth) ?? {};
  const definitions = read('models.json', Models)?.providers ?? {};
  const settings = read('settings.json', Settings) ?? {};
  const named = [settings.defaultProvider ?? [], Object.keys(credentials), Object.keys(definitions)].flat();
  return { folder, credentials, definitions, settings, providers: [...new Set(named)], broken };
}

const launches = new WeakMap<Machine, Launch>();

/** From files alone. It knows what a wrapper's options come to only once `loadSetup` has asked. */
export function readSetup(machine: Machine): Setup {
  const launch = launches.get(machine);
  const setup = { ...readFolder(agentFolder(machine), machine), launch };
  const { folder, definitions, settings } = setup;
  if (launch && choosesModel(machine)) {
    const chosen = { ...settings, defaultProvider: launch.provider, defaultModel: launch.model };
    return { ...setup, settings: chosen, providers: [launch.provider ?? ''], isBound: true };
  }
  const inFolder = wrapperFolder(machine) && folder !== defaultFolder(machine) ? Object.keys(definitions) : [];
  const gateways = [...Object.keys(launch?.registered ?? {}), ...inFolder.filter((name) => definitions[name]?.baseUrl)];
  // Where the user's own work goes to another provider, these are only more to choose from.
  const isBound = gateways.some((name) => name === (settings.defaultProvider ?? name));
  return { ...setup, providers: [...new Set([...gateways, ...(isBound ? [] : setup.providers)])], isBound };
}

export async function loadSetup(machine: Machine): Promise<Setup> {
  const setup = readSetup(machine);
  if (!machine.wrapper || setup.broken || setup.launch) return setup;
  // Pi would run an extension, or a `!command` in its settings, that the change under review supplies.
  const loaded = [
    ...(wrapperFolder(machine) ? FILES.map((name) => join(setup.folder, name)) : []),
    ...wrapperExtensions(machine).flatMap((path) => scriptsAt(path, machine)),
  ];
  for (const path of loaded.filter((each) => machine.projectFolders.some((folder) => each.startsWith(folder + sep)))) {
    if (!(await machine.isTracked(path))) continue;
    const message = `Your pi command takes settings from ${path}, which the repository can change.`;
    return { ...setup, broken: failure('unsafe', message, { fix: 'Name Pi itself in reviewers.pi.command.' }) };
  }
  if (machine.wrapper.flags.every(({ name }) => name === '--agent-dir')) return setup;
  const launch = await askLaunch(setup.folder, machine);
  if ('outcome' in launch) return { ...setup, broken: launch };
  launches.set(machine, launch);
  return readSetup(machine);
}
