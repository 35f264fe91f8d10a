import { join } from 'node:path';
import * as z from 'zod/mini';
import { readConfig } from '../common/destination.ts';
import { parseJson, plainJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Machine } from '../types.ts';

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
  /** Every provider that one of those files names. */
  providers: string[];
  /** One of those files that could not be read. It may hold a gateway or a login, so no call is made without it. */
  broken?: string;
}

function readJson<Schema extends z.ZodMiniType>(path: string, schema: Schema, machine: Machine) {
  const content = plainJson(readConfig(path, machine));
  return parseJson(content?.trim() === '' ? '{}' : content, schema);
}

export const readSettings = (path: string, machine: Machine) => readJson(path, Settings, machine);

export const expandHome = (path: string, { home }: Machine) => path.replace(/^~(?=$|[/\\])/, () => home);

export function readSetup(machine: Machine): Setup {
  const folder = expandHome(machine.env.PI_CODING_AGENT_DIR || join('~', '.pi', 'agent'), machine);
  let broken: string | undefined;
  function read<Schema extends z.ZodMiniType>(name: string, schema: Schema) {
    const value = readJson(join(folder, name), schema, machine);
    if (!value) broken ??= join(folder, name);
    return value;
  }
  const credentials = read('auth.json', Auth) ?? {};
  const definitions = read('models.json', Models)?.providers ?? {};
  const settings = read('settings.json', Settings) ?? {};
  const named = [settings.defaultProvider ?? [], Object.keys(credentials), Object.keys(definitions)].flat();
  return { folder, credentials, definitions, settings, providers: [...new Set(named)], broken };
}
