// The runner sees which options the user's wrapper gives Pi. What they come to, only Pi can say.
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { failure, failureOfExit } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { text } from '../common/lenient.ts';
import type { Failure, Machine, Program } from '../types.ts';
import script from './launch.mjs?raw';

/** The user's extensions are code, and a model that one supplies would be gone at review time. */
export const ISOLATION = [
  '--no-approve',
  '--no-extensions',
  '--no-mcp',
  '--no-skills',
  '--no-prompt-templates',
  '--no-themes',
  '--no-context-files',
  '--offline',
];
const MODEL_FLAGS = ['--provider', '--model', '--models'];
const EXTENSION_FLAGS = ['--extension', '-e'];

export const program: Program = {
  package: '@earendil-works/pi-coding-agent',
  waitingArgs: [...ISOLATION, '--no-session', '--print'],
  // Or the title that Pi gives its process would overwrite its command line.
  waitingEnv: { NODE_OPTIONS: '--import=data:text/javascript,delete(process.title)' },
  keptFlags: ['--agent-dir', '--api-key', ...MODEL_FLAGS, ...EXTENSION_FLAGS],
  droppedFlags:
    /^(-[acnprtx]|--(no-.*|.*(tools|prompt|theme|mode)|session.*|approve|continue|name|offline|print|prompt-template|resume|skill|thinking|verbose))$/,
};

const Launch = z.object({
  /** The addresses of each provider that the wrapper's extensions register. */
  registered: z.record(z.string(), z.string()),
  /** The model that Pi starts with. */
  provider: text,
  model: text,
});
export type Launch = z.output<typeof Launch>;

export const expandHome = (path: string, { home }: Machine) => path.replace(/^~(?=$|[/\\])/, () => home);

const flagsNamed = (names: string[], { wrapper }: Machine) =>
  wrapper?.flags.filter(({ name }) => names.includes(name)) ?? [];

const pathOf = (path: string, machine: Machine) => resolve(machine.wrapper?.folder ?? '', expandHome(path, machine));

export const choosesModel = (machine: Machine) => flagsNamed(MODEL_FLAGS, machine).length > 0;

/** The agent folder, where the wrapper names one. */
export function wrapperFolder(machine: Machine): string | undefined {
  const exported = machine.wrapper?.variables.includes('PI_CODING_AGENT_DIR') && machine.env.PI_CODING_AGENT_DIR;
  const folder = flagsNamed(['--agent-dir'], machine).at(-1)?.value ?? exported;
  return folder ? pathOf(folder, machine) : undefined;
}

/** Each is an absolute path, or a package such as `npm:NAME`. */
export const wrapperExtensions = (machine: Machine) =>
  flagsNamed(EXTENSION_FLAGS, machine).map(({ value = '' }) =>
    /^\w\w+:/.test(value) ? value : pathOf(value, machine),
  );

export const extensionArgs = (machine: Machine) => wrapperExtensions(machine).flatMap((each) => ['--extension', each]);

const asArgs = (names: string[], machine: Machine) =>
  flagsNamed(names, machine).flatMap(({ name, value = '' }) => [name, value]);

/** Has Pi check, before it sends anything, that the extensions do for this call what they do for the user. */
export function launchCheck(expected: Launch['registered'] | undefined, folder: string, machine: Machine) {
  const ours = ['--extension', join(folder, 'launch.mjs'), '--launch-checked'];
  return {
    args: [...asArgs(['--api-key'], machine), ...extensionArgs(machine), ...ours],
    files: { 'launch.mjs': script, 'launch.json': JSON.stringify({ expected }) },
  };
}

/** An extension may read any variable, so Pi is asked with all of the user's. It calls no model. */
export async function askLaunch(folder: string, machine: Machine): Promise<Launch | Failure> {
  const { args, files } = launchCheck(undefined, '.', machine);
  // The runner sets these itself.
  const variables = Object.entries(machine.env).filter(([name]) => !/^(PATH$|ADVERSARIAL_REVIEW_)/i.test(name));
  const env = { ...Object.fromEntries(variables), PI_CODING_AGENT_DIR: folder };
  const start = [...ISOLATION, '--no-session', '--mode', 'json', ...asArgs(MODEL_FLAGS, machine), ...args];
  const exit = await machine.probe(start, { env, files });
  const launch = parseJson(/^launch: (.*)$/m.exec(exit.stderr)?.[1], Launch);
  if (launch) return launch;
  if (exit.exitCode === null) return failure('timeout', exit.stderr.trim() || 'It did not start in time.');
  return failure('unsafe', `Cannot tell where your pi command would send the code. ${failureOfExit(exit).message}`, {
    fix: 'Repair that command, or name Pi itself in reviewers.pi.command.',
  });
}
