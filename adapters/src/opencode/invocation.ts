import { join } from 'node:path';
import * as z from 'zod/mini';
import { flagsMissingFrom } from '../common/checks.ts';
import { EFFORTS } from '../common/effort.ts';
import { pickEnv } from '../common/env.ts';
import { failure } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { CALL_LIMIT_MS, SERVER_NAME } from '../common/repository.ts';
import { providerOf } from '../common/vendors.ts';
import type { Call, Env, Failure, Invocation, Machine } from '../types.ts';
import { isolatedIn, providerEnv } from './environment.ts';
import plugin from './plugin.mjs?raw';
import { redirected } from './redirects.ts';
import { configFor, folderOf, readSetup } from './setup.ts';

const AGENT = 'adv-review';
const FLAGS = ['--format', '--agent', '--model', '--title', '--session', '--log-level', '--print-logs', '--pure'];
// OpenCode installs its plugin library into a config folder, and waits for that, unless it seems to be there.
const nothingToInstall = (folder: string) => ({
  [join(folder, 'node_modules/.keep')]: '',
  [join(folder, 'package-lock.json')]: JSON.stringify({
    packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } },
  }),
});

/** OpenCode's names for the efforts, in the order to settle for them: down from the one asked for, then up. */
function effortsFor(effort: string): string[] {
  const levels: string[] = EFFORTS.filter((level) => level !== 'off');
  const count = levels.indexOf(effort) + 1;
  return [...(effort === 'off' ? ['none'] : []), ...levels.slice(0, count).reverse(), ...levels.slice(count)];
}

/**
 * A private database keeps reviews out of the user's history. But the login to an organisation in OpenCode's console
 * lives in theirs, and brings that organisation's gateway, so it is left only when it is known to hold none.
 */
async function database({ conversation }: Call, machine: Machine): Promise<Env> {
  const usual = pickEnv(machine.env, ['OPENCODE_DB', 'OPENCODE_DISABLE_CHANNEL_DB']);
  if (usual.OPENCODE_DB || machine.listFolder(folderOf('DATA', machine)).some((name) => name.endsWith('.db'))) {
    const query = 'select 1 from account_state where active_org_id is not null';
    const env = { ...isolatedIn('.', machine), ...usual };
    const { stdout } = await machine.probe(['db', '--pure', '--format', 'json', query], { env });
    if (!parseJson(stdout, z.tuple([]))) return usual;
  }
  return { OPENCODE_DB: conversation ? join(conversation.folder, 'opencode.db') : ':memory:' };
}

export async function invoke(call: Call, machine: Machine): Promise<Invocation | Failure> {
  const { system, model, conversation, repository, scratch } = call;
  const setup = readSetup(machine);
  if (setup.broken) {
    const fix = 'Name it by an absolute path, and check it with: opencode debug config';
    return failure('unsafe', `${setup.broken} could not be read, and it may say where code is to be sent.`, { fix });
  }
  if (!model.id?.includes('/')) return failure('model', `None of your providers in OpenCode offers ${model.id}.`);
  const provider = providerOf(model.id);
  const elsewhere = await redirected(provider, setup, machine);
  if (elsewhere) return elsewhere;
  const command = repository && [repository.server.command, ...repository.server.args];
  const mcp = command ? { [SERVER_NAME]: { type: 'local', command, timeout: CALL_LIMIT_MS } } : {};
  const tools = repository?.tools.map(({ name }) => `${SERVER_NAME}_${name}`) ?? [];
  const config = {
    ...configFor([provider], setup),
    agent: { [AGENT]: { mode: 'primary', prompt: system, permission: { '*': 'deny' } } },
    plugin: [['./adv-review.mjs', { agent: AGENT, system, mcp, tools, efforts: effortsFor(call.effort) }]],
    share: 'disabled',
    snapshot: false,
  };
  // A conversation goes on in the folder where it began.
  const cwd = conversation?.folder ?? call.emptyFolder;
  return {
    kind: 'process',
    args: [
      ['run', '--format', 'json', '--agent', AGENT, `--model=${model.id}`, '--log-level', 'ERROR', '--print-logs'],
      // Without a title, it sends the prompt to a second model to get one.
      conversation?.resume ? [`--session=${conversation.resume}`] : ['--title', AGENT],
    ].flat(),
    env: {
      ...providerEnv(provider, setup, machine),
      ...isolatedIn(scratch, machine),
      ...(await database(call, machine)),
      // Some seconds into a call, it runs the plugins of each `.opencode` above its folder, unless that is its config's.
      OPENCODE_CONFIG_DIR: cwd,
      OPENCODE_PLUGIN_META_FILE: join(scratch, 'plugin-meta.json'),
      // It leaves a file in the `.git` of any repository above its folder, such as one that holds HOME.
      GIT_DIR: join(scratch, 'no-repository'),
    },
    cwd,
    stdin: call.prompt,
    files: {
      'opencode/opencode.json': JSON.stringify(config),
      'opencode/adv-review.mjs': plugin,
      ...nothingToInstall('opencode'),
      ...nothingToInstall(cwd),
    },
  };
}

export async function rejectedFlags(machine: Machine): Promise<string[]> {
  return flagsMissingFrom(await machine.probe(['run', '--help']), FLAGS);
}
