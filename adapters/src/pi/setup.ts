import { join } from 'node:path';
import * as z from 'zod/mini';
import { parseJson, plainJson } from '../common/json.ts';
import type { Machine } from '../types.ts';

const Auth = z.record(z.string(), z.catch(z.looseObject({ type: z.optional(z.string()) }), {}));
const Models = z.object({ providers: z.record(z.string(), z.looseObject({})) });
const Settings = z.object({ defaultProvider: z.optional(z.string()), defaultModel: z.optional(z.string()) });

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
}

export function readSetup({ env, home, readFile }: Machine): Setup {
  const folder = env.PI_CODING_AGENT_DIR?.replace(/^~(?=$|[/\\])/, () => home) || join(home, '.pi', 'agent');
  const read = (name: string) => plainJson(readFile(join(folder, name)));
  const credentials = parseJson(read('auth.json'), Auth) ?? {};
  const definitions = parseJson(read('models.json'), Models)?.providers ?? {};
  const settings = parseJson(read('settings.json'), Settings) ?? {};
  const named = [settings.defaultProvider ?? [], Object.keys(credentials), Object.keys(definitions)].flat();
  return { folder, credentials, definitions, settings, providers: [...new Set(named)] };
}
