import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { failure, failureOfExit } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Failure, Machine } from '../types.ts';
import { RULES } from './failures.ts';
import script from './launch.mjs?raw';
import { ISOLATION } from './listing.ts';

const PI_ITSELF = /[\\/]pi-coding-agent[\\/]dist[\\/]/;
// The runner sets the first two itself. The rest change from one command to the next, and choose nothing.
const LEFT_OUT = /^(PATH|ADVERSARIAL_REVIEW_\w+|_|SHLVL|(OLD)?PWD|GIT_\w+|\w+_(CONVERSATION_ID|THREAD)_(ID|FILE))$/i;

const digests = z.record(z.string(), z.string());
const Launch = z.object({
  kind: z._default(z.literal('launch'), 'launch'),
  folder: z.string(),
  /** Those that can choose a provider, each with its value. */
  flags: z.array(z.string()),
  /** Those that can hold an address. */
  variables: digests,
  /** The addresses of each provider that an extension in `flags` registers. */
  registered: digests,
  /** The one that Pi starts with. */
  model: text,
});

/** What Pi is left with when the user's own command starts it. */
export type Launch = z.output<typeof Launch>;

const digest = (value = '') => createHash('sha256').update(value).digest('hex');
const checkArgs = (path: string) => ['--extension', path, '--launch-checked'];

/** Undefined where `pi` is Pi itself. A wrapper may read any variable, so it is asked with all of the user's. */
export async function askWrapper(machine: Machine): Promise<Launch | Failure | undefined> {
  if (!machine.executable || PI_ITSELF.test(machine.executable)) return undefined;
  const variables = Object.entries(machine.env).filter(([name]) => !LEFT_OUT.test(name));
  const args = [...ISOLATION, '--no-session', '--mode', 'json', ...checkArgs('./launch.mjs')];
  const exit = await machine.probe(args, {
    env: Object.fromEntries(variables),
    files: { 'launch.mjs': script, 'launch.json': JSON.stringify({ ownArgs: args }) },
    cacheKey: digest(JSON.stringify(variables.sort()) + script),
  });
  const launch = parseJson(/^launch: (.*)$/m.exec(exit.stderr)?.[1], Launch);
  if (launch) return launch;
  if (exit.exitCode === null) return failure('timeout', exit.stderr.trim() || 'It did not start in time.');
  const fault = failureOfExit(exit, RULES);
  // An old Pi's unknown flag is no fault of the wrapper's.
  if (fault.outcome === 'crashed' && /Unknown option/.test(fault.message)) return fault;
  return failure('unsafe', `Cannot tell where ${machine.executable} would send the code. ${fault.message}`, {
    fix: 'Repair that command, or name Pi itself in reviewers.pi.command.',
  });
}

/** Has Pi check, before it sends anything, that the wrapper did for this call what it does for the user. */
export function launchCheck(expected: Launch, args: readonly string[], scratch: string, { env }: Machine) {
  const added = checkArgs(join(scratch, 'launch.mjs'));
  // The user's own variables for other providers are withheld on purpose.
  const withheld = Object.keys(expected.variables).filter((name) => expected.variables[name] === digest(env[name]));
  const policy = { ownArgs: [...args, ...added], expected, withheld };
  return { args: added, files: { 'launch.mjs': script, 'launch.json': JSON.stringify(policy) } };
}
