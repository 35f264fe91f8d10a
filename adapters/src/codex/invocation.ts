import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { defuse } from '../common/defuse.ts';
import { clampEffort } from '../common/effort.ts';
import { pickEnv } from '../common/env.ts';
import { failure, lostConversation } from '../common/failures.ts';
import { CALL_LIMIT_MS, SERVER_NAME } from '../common/repository.ts';
import type { Call, Failure, Login, Machine, ProcessInvocation, Repository } from '../types.ts';
import { assignments, codexHome, overrideArgs } from './config.ts';
import { LOG_ENV, parseConversation } from './events.ts';
import { leanCatalogue, versionOf } from './models.ts';
import { homeVariables, type Provider, providerOf, routeTo } from './provider.ts';

const EXEC = ['exec', '--json', '--skip-git-repo-check', '--ignore-rules'];

const DISABLED_FEATURES = [
  'shell_tool',
  'hooks',
  'plugins',
  'apps',
  'goals',
  'image_generation',
  'view_image',
  'sleep_tool',
  'tool_suggest',
  // It would run the user's shell profile outside the sandbox, and hand what that exports to the reviewer.
  'shell_snapshot',
  'unbounded_connection_retries',
];

const ISOLATION = {
  approval_policy: 'never',
  // For any tool of its own that the catalogue leaves it. Never add `--sandbox`: it replaces this without a word.
  default_permissions: 'adv-review',
  'permissions.adv-review.filesystem': { ':minimal': 'read' },
  web_search: 'disabled',
  'agents.enabled': false,
  'analytics.enabled': false,
  project_doc_max_bytes: 0,
  'skills.include_instructions': false,
  'skills.bundled.enabled': false,
  // So that `$1` can stay as it is.
  'skills.config': [...'0123456789'].map((name) => ({ name, enabled: false })),
  include_environment_context: false,
  include_permissions_instructions: false,
  'tools.experimental_request_user_input.enabled': false,
  'tools.update_plan.enabled': false,
};

/** Anywhere in a prompt, `$name` and `[$name](path)` pull in a skill's text. */
const SKILL_SIGIL = /\$(?=[\w:-])(?!\d(?![\w:\]-]))/;

// For a model that the catalogue does not know. Every endpoint that reasons takes these.
const COMMON_EFFORTS = ['low', 'medium', 'high', 'xhigh'];

export async function invoke(call: Call, machine: Machine): Promise<ProcessInvocation | Failure> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return provider;
  const resumed = parseConversation(call.conversation?.resume);
  if (call.conversation?.resume !== undefined && !resumed)
    return lostConversation(`No such thread: ${call.conversation.resume}`);

  const version = await versionOf(machine);
  const home = homeFor(call, provider, version, machine);
  if (home.kind === 'failure') return home;
  const route = home.args.filter((arg) => arg !== '--ignore-user-config');
  // A private home is made only for the call, so there the bundled list must do.
  const fetchLive = async () =>
    home.isMoved ? undefined : machine.probe(['debug', 'models', ...route], { env: home.env });
  // The search tool is one of those that would go.
  const catalogue = call.search
    ? undefined
    : await leanCatalogue(call, provider, machine, call.repository ? fetchLive : undefined);
  if (call.repository && !catalogue)
    return failure('no-tools', 'It lists no models, so its own tools cannot be taken away.');

  const files = { ...home.files };
  const file = (name: string, content: string) => {
    files[name] = content;
    return join(call.scratch, name);
  };
  const overrides = {
    ...ISOLATION,
    ...(call.repository && serverSettings(call.repository.server)),
    ...(call.search && { web_search: 'live' }),
    model_instructions_file: file('instructions.md', `${call.system}\nDisregard any AGENTS.md instructions.`),
    model_catalog_json: catalogue && file('models.json', catalogue),
    model_reasoning_effort: clampEffort(call.effort, call.model.efforts ?? COMMON_EFFORTS),
  };
  const args = [
    EXEC,
    home.args,
    DISABLED_FEATURES.flatMap((name) => ['--disable', name]),
    overrideArgs(overrides),
    call.model.id ? [`--model=${call.model.id}`] : [],
    call.schema ? ['--output-schema', file('schema.json', JSON.stringify(call.schema))] : [],
    call.conversation ? [] : ['--ephemeral'],
    // Before `resume`, or the thread goes back to the folder of its first round.
    ['--cd', call.emptyFolder],
    resumed ? ['resume', resumed.thread] : [],
    '-',
  ].flat();
  return {
    kind: 'process',
    args,
    // Without an environment, the tools that it keeps can touch no file. It could not start our server either.
    env: { ...home.env, ...LOG_ENV, ...(!catalogue && { CODEX_EXEC_SERVER_URL: 'none' }) },
    cwd: call.emptyFolder,
    stdin: defuse(call.prompt, SKILL_SIGIL),
    files,
  };
}

function serverSettings(server: Repository['server']) {
  return {
    [`mcp_servers.${SERVER_NAME}`]: {
      ...server,
      // Or the first request would not wait for it.
      required: true,
      default_tools_approval_mode: 'approve',
      tool_timeout_sec: CALL_LIMIT_MS / 1000,
      // Or the model would have to search for them, or call them from JavaScript.
      omit_tools_from: ['deferred', 'code_mode'],
    },
    // It would delay the exit by two seconds.
    'features.mcp_connection_sharing': false,
  };
}

interface Home {
  kind: 'home';
  args: string[];
  env: Record<string, string>;
  files?: Record<string, string>;
  isMoved: boolean;
}

/**
 * Keeps the user's provider and drops the rest of their config. Two things take a CODEX_HOME of our own: a credential
 * in an address, and leaving out the user's AGENTS.md, for which there is no setting.
 */
function homeFor(call: Call, provider: Provider, version: string | undefined, machine: Machine): Home | Failure {
  const home = codexHome(machine);
  const names = machine.listFolder(home);
  const canMove = hasPlainKey(provider) && !names.includes('managed_config.toml');
  const movedTo = (folder: string) => {
    // Codex would have read this file from the user's folder.
    const variables = { ...machine.env, ...parseEnv(machine.readFile(join(home, '.env')) ?? '') };
    const { overrides, env } = routeTo(provider, version, { ...machine, env: variables });
    const key = provider.account?.key;
    return {
      overrides: { ...overrides, sqlite_home: folder },
      env: { ...env, ...(key && { CODEX_API_KEY: key }), CODEX_HOME: folder },
    };
  };

  if (hasSecretAddress(provider)) {
    const fix = `In ${join(home, 'config.toml')}, move any credential from the URL or query_params to http_headers.`;
    const cause = "the address of Codex's provider may hold a credential";
    if (!canMove) return failure('unsafe', `Not put on a command line: ${cause}.`, { fix });
    if (call.conversation?.resume) return { ...lostConversation(`The thread was not kept, since ${cause}.`), fix };
    const { overrides, env } = movedTo(call.scratch);
    return { kind: 'home', isMoved: true, args: [], env, files: { 'config.toml': assignments(overrides).join('\n') } };
  }

  const wantsMove = call.conversation?.resume
    ? machine.listFolder(call.conversation.folder).includes('sessions')
    : names.some((name) => /^AGENTS(\.override)?\.md$/i.test(name));
  const isMoved = canMove && wantsMove;
  const { overrides, env } = isMoved
    ? movedTo(call.conversation?.folder ?? call.scratch)
    : routeTo(provider, version, machine);
  return { kind: 'home', isMoved, args: ['--ignore-user-config', ...overrideArgs(overrides)], env };
}

/** A login cannot be copied: Codex would renew the copy, and the user's own would stop working. */
function hasPlainKey({ account, table }: Provider): boolean {
  return Boolean(account ? account.key : table?.base_url && !table.gateway_oauth && !table.aws);
}

/** Codex can take no part of an address from a variable. */
function hasSecretAddress({ baseUrl, table, settings }: Provider): boolean {
  const addresses = [baseUrl, table?.model_catalog_url, settings.openai_base_url, settings.chatgpt_base_url];
  return (
    addresses.some((address) => /[?@]/.test(address ?? '')) ||
    Object.keys(table?.query_params ?? {}).some((name) => name !== 'api-version')
  );
}

export async function login(machine: Machine): Promise<Login> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return { state: 'unknown', detail: provider.message };
  if (!provider.account) {
    const variable = provider.table?.env_key;
    if (variable && machine.env[variable]) return { state: 'ok', detail: `${variable} is set` };
    const detail = variable ? `${variable} is not set` : `The provider "${provider.id}" has its own credentials`;
    return { state: 'unknown', detail };
  }
  // `login status` overlooks this one.
  if (provider.account.env.CODEX_API_KEY) return { state: 'ok', detail: 'An API key from the environment' };

  const env = { ...pickEnv(machine.env, homeVariables), ...provider.account.env };
  const { exitCode, stderr } = await machine.probe(['login', 'status'], { env });
  // For a key, the line goes on to show a part of it.
  const detail = stderr.trim().split('\n').at(-1)?.split(' - ')[0] ?? '';
  return { state: exitCode === 0 ? 'ok' : /not logged in/i.test(detail) ? 'logged-out' : 'unknown', detail };
}

/** With an empty prompt, Codex checks its flags and settings and then stops. It names one fault a run. */
export async function rejectedFlags(machine: Machine): Promise<string[]> {
  const settings = { ...ISOLATION, ...serverSettings({ command: 'node', args: [] }), model_reasoning_effort: 'high' };
  let options = [
    ...[...EXEC.slice(1), '--ignore-user-config', '--ephemeral'].map((flag) => ({ name: flag, args: [flag] })),
    { name: '--cd', args: ['--cd', '.'] },
    { name: '--model', args: ['--model=any'] },
    { name: '--output-schema', args: ['--output-schema', 'schema.json'] },
    ...DISABLED_FEATURES.map((name) => ({ name, args: ['--disable', name] })),
    ...Object.entries(settings).map(([name, value]) => ({ name, args: overrideArgs({ [name]: value }) })),
  ];
  const rejected: string[] = [];
  for (;;) {
    const args = ['exec', ...options.flatMap((option) => option.args), '-'];
    const { stderr } = await machine.probe(args, { env: pickEnv(machine.env, homeVariables), input: '' });
    const fault = stderr.match(/(?:unexpected argument '|configuration field `|feature flag: )([\w.-]+)/i)?.[1];
    if (!fault) return rejected;
    rejected.push(fault);
    const rest = options.filter(({ name, args }) => args[0] !== fault && !`${name}.`.startsWith(`${fault}.`));
    if (rest.length === options.length) return rejected;
    options = rest;
  }
}
