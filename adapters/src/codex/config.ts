import { basename, dirname, join, resolve } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod/mini';
import { failure } from '../common/failures.ts';
import { overlay } from '../common/json.ts';
import type { Failure, Flag, Machine } from '../types.ts';

const text = z.optional(z.string());
const table = z.optional(z.record(z.string(), z.string()));
const asIs = z.optional(z.unknown());

// Codex ignores any other key in a file, but refuses it on the command line.
const ProviderTable = z.object({
  name: text,
  base_url: text,
  model_catalog_url: text,
  env_key: text,
  experimental_bearer_token: text,
  credential_file: text,
  http_headers: table,
  env_http_headers: table,
  query_params: table,
  requires_openai_auth: z.optional(z.boolean()),
  auth: z.optional(z.looseObject({ cwd: text })),
  aws: asIs,
  capabilities: asIs,
  env_key_instructions: asIs,
  gateway_oauth: asIs,
  location: asIs,
  project_id: asIs,
  stream_idle_timeout_ms: asIs,
  supports_standalone_web_search: asIs,
  supports_websockets: asIs,
  websocket_connect_timeout_ms: asIs,
  wire_api: asIs,
});

/** The settings that decide where a call goes and on whose account. Nothing else of the user's reaches a reviewer. */
const Settings = z.object({
  model: text,
  model_provider: text,
  model_providers: z.optional(z.record(z.string(), ProviderTable)),
  model_catalog_json: text,
  model_context_window: asIs,
  openai_base_url: text,
  chatgpt_base_url: text,
  cli_auth_credentials_store: text,
  forced_login_method: text,
  forced_chatgpt_workspace_id: asIs,
  allow_symlinked_codex_home: asIs,
  sqlite_home: text,
  features: z.optional(z.object({ respect_system_proxy: asIs, secret_auth_storage: asIs })),
});
const ConfigFile = z.extend(Settings, { profile: text, profiles: z.optional(z.record(z.string(), Settings)) });

export type ProviderTable = z.output<typeof ProviderTable>;
export type Settings = z.output<typeof Settings>;
type ConfigFile = z.output<typeof ConfigFile>;

const SYSTEM_FOLDER = '/etc/codex';

export function codexHome({ env, home }: Machine): string {
  return env.CODEX_HOME ? resolve(env.CODEX_HOME) : join(home, '.codex');
}

/** A file that cannot be understood is a failure: without it, code meant for a gateway would go to OpenAI. */
export function readSettings(machine: Machine): Settings | Failure {
  const home = codexHome(machine);
  try {
    const paths = [join(SYSTEM_FOLDER, 'config.toml'), join(home, 'config.toml')];
    const base = paths.map((path) => readLayer(path, machine) ?? {}).reduce(overlay);
    const flagged = checked(settingsOfFlags(machine.wrapper?.flags ?? []), 'your codex command');
    const { profile, profiles } = overlay(base, flagged);
    const chosen = profile ? (readLayer(join(home, `${profile}.config.toml`), machine) ?? profiles?.[profile]) : {};
    if (!chosen) throw new Error(`the profile "${profile}" does not exist in ${home}`);
    return Settings.parse([base, chosen, flagged].reduce(overlay));
  } catch (error) {
    return failure('unsafe', `Cannot tell where Codex would send the code: ${(error as Error).message}`, {
      fix: 'Repair that.',
    });
  }
}

/** Whether an administrator may have settings of their own in force. */
export function isManaged(machine: Machine): boolean {
  const preferences = '/Library/Managed Preferences';
  return (
    machine.listFolder(SYSTEM_FOLDER).length > 0 ||
    machine.listFolder(codexHome(machine)).includes('managed_config.toml') ||
    (machine.platform === 'darwin' && machine.listFolder(preferences).length > 0) ||
    (machine.platform === 'win32' &&
      machine.listFolder(join(machine.env.ProgramData ?? 'C:\\ProgramData', 'OpenAI', 'Codex')).length > 0)
  );
}

function readLayer(path: string, machine: Machine): ConfigFile | undefined {
  const content = machine.readFile(path);
  if (content === undefined) {
    if (machine.listFolder(dirname(path)).includes(basename(path))) throw new Error(`${path} cannot be read`);
    return undefined;
  }
  return checked(parseToml(content, path), path);
}

function checked(layer: unknown, origin: string): ConfigFile {
  const { data, error } = ConfigFile.safeParse(layer);
  if (!data) throw new Error(`${origin} has a bad value for ${error?.issues[0]?.path.join('.')}`);
  return data;
}

function parseToml(content: string, path: string): unknown {
  try {
    return parse(content.replace(/^\uFEFF/, ''));
  } catch (error) {
    // The parser's own message quotes the lines around the fault, which may hold a token.
    throw new Error(`${path} is not valid TOML (line ${(error as { line?: number }).line})`);
  }
}

/** Config values as lines of TOML. A key may be a dotted path; an undefined value is left out. */
export function assignments(overrides: Record<string, unknown>): string[] {
  return definedEntries(overrides).map(([key, value]) => `${key}=${inlineToml(value)}`);
}

export function overrideArgs(overrides: Record<string, unknown>): string[] {
  return assignments(overrides).flatMap((assignment) => ['-c', assignment]);
}

/** The config that these options amount to. */
export function settingsOfFlags(flags: readonly Flag[]): Record<string, unknown> {
  const lastFlag = (wanted: string) => flags.findLast(({ name }) => name === wanted);
  const profile = (lastFlag('--profile') ?? lastFlag('-p'))?.value;
  const local = lastFlag('--oss') && lastFlag('--local-provider')?.value;
  if (lastFlag('--oss') && !local) throw new Error('your codex command has --oss without --local-provider');
  const overrides = flags.map(({ name, value = '' }) => {
    if (name === '--enable' || name === '--disable') return { features: { [value]: name === '--enable' } };
    return name === '-c' || name === '--config' ? parseOverride(value) : {};
  });
  return [...overrides, profile ? { profile } : {}, local ? { model_provider: local } : {}].reduce(overlay, {});
}

/** Codex takes a value that is not TOML for a string. */
function parseOverride(assignment: string): Record<string, unknown> {
  const [path = '', raw = ''] = assignment.split(/=(.*)/s).map((side) => side.trim());
  let value: unknown;
  try {
    value = parse(`value = ${raw}`).value;
  } catch {
    value = raw.replace(/^["']+|["']+$/g, '');
  }
  const [first = '', ...rest] = path.split('.');
  return { [first]: rest.reduceRight((inner, key) => ({ [key]: inner }), value) };
}

// smol-toml writes tables only as sections, which `-c` cannot take.
function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  const fields = definedEntries(value).map(([key, field]) => `${inlineToml(key)}=${inlineToml(field)}`);
  return `{${fields.join(',')}}`;
}

function definedEntries(table: object): [string, unknown][] {
  return Object.entries(table).filter(([, value]) => value !== undefined);
}
