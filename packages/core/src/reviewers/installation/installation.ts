import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { hosts } from '@adv-review/adapters';
import { failure } from '@adv-review/adapters/common/failures';
import type { Env, Program, Reviewer } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import type { Settings } from '../../config/settings.ts';
import { holdsHome, realPath, repositoryRoot } from '../../git/root.ts';
import type { Context } from '../../model/context.ts';
import { digest } from '../../system/digest.ts';
import { recall, save } from '../../system/files.ts';
import { isWithin, statePath } from '../../system/folders.ts';
import { type Installation, installationOf, PROBE_LIFE_MS, probeDeadline } from './machine.ts';
import { isProgram, readSource, type WrapperScript } from './wrapper/source.ts';
import { addedFlags, changedVariables, type Outcome, withTrial } from './wrapper/trial.ts';

// Settings are loaded once for each run.
const unwrapped = new WeakMap<Settings, Map<Reviewer, Promise<Installation>>>();

/** A reviewer as the user's own command would start it. */
export async function findInstallation(
  reviewer: Reviewer,
  settings: Settings,
  context: Context,
): Promise<Installation> {
  const plain = installationOf(reviewer, settings, context);
  const { program } = reviewer;
  const { path } = plain;
  if (!program || !path || isProgram(path, reviewer)) return plain;

  const ofRun = unwrapped.get(settings) ?? new Map<Reviewer, Promise<Installation>>();
  const installation =
    ofRun.get(reviewer) ??
    unwrap({ plain: { ...plain, path }, program, settings, context }).catch((error: Error) => ({
      ...plain,
      refusal: failure('crashed', error.message),
    }));
  unwrapped.set(settings, ofRun.set(reviewer, installation));
  return installation;
}

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
const MODEL_FLAGS = ['--model', '-m'];
const storedTrial = z.object({ at: z.number() });

interface Subject {
  /** The user's command, taken at its face. */
  plain: Installation & { path: string };
  program: Program;
  source: WrapperScript;
  settings: Settings;
  context: Context;
}

/**
 * The installation behind a command that is not the vendor's own program. One that adds nothing is used as it is. For
 * any other, the program is started directly, with the wrapper's variables and provider: through the wrapper, its
 * options and ours would replace each other.
 */
async function unwrap(given: Omit<Subject, 'source'>): Promise<Installation> {
  const { plain, context } = given;
  const source = readSource(plain.path, plain.reviewer, { ...context.env, PATH: plain.baseEnv.PATH });
  const subject = { ...given, source };
  if (process.platform === 'win32') return judgeUnseen(subject, 'Windows does not show what it starts');

  const file = statePath(context.env, 'probes', `${digest('wrapper', plain.path, source.text)}.json`);
  if (Date.now() - (recall(file, storedTrial)?.at ?? 0) < PROBE_LIFE_MS) return plain;
  return tryOut(subject, async (found, { kind }) => {
    // What a wrapper adds is never kept: it may be a token, or hold for one run only.
    if (found === plain && (kind === 'program' ? source.isFixed : kind === 'script')) save(file, { at: Date.now() });
    if (!found.machine.wrapper) return found;
    const changed = refuse(subject, 'it does not start the tool in the same way each time');
    return {
      ...found,
      whileWrapperRuns: (call) => tryOut(subject, (now) => call(now === plain ? changed : now)),
    };
  });
}

async function tryOut<T>(subject: Subject, use: (found: Installation, outcome: Outcome) => Promise<T>): Promise<T> {
  const { plain, program, source, settings, context } = subject;
  const env = trialEnvironment(subject);
  const trial = {
    reviewer: plain.reviewer,
    command: plain.path,
    args: program.waitingArgs,
    env,
    // Only if it must: there, a version manager would start the repository's choice of program.
    cwd: source.readsFolder ? realPath(context.cwd) : undefined,
    deadlineMs: probeDeadline(settings),
  };
  return withTrial(trial, context, async (outcome) => use(await judge(outcome, env, subject), outcome));
}

/** The user's own, since a wrapper may go by any of it, less the secrets and markers that it does not name. */
function trialEnvironment({ plain, program, source, context }: Subject): Env {
  const named = new Set(source.text.split(/\W+/));
  const isWithheld = (name: string) => SECRET_NAME.test(name) || hosts.some(({ markers }) => markers.includes(name));
  const kept = Object.entries(context.env).filter(([name]) => named.has(name) || !isWithheld(name));
  return { ...Object.fromEntries(kept), ...plain.baseEnv, ...program.waitingEnv };
}

async function judge(outcome: Outcome, given: Env, subject: Subject): Promise<Installation> {
  const { plain, settings } = subject;
  switch (outcome.kind) {
    case 'program':
      return judgeProgram(outcome, given, subject);
    case 'elsewhere':
      return refuse(subject, `it runs the tool through ${outcome.by}`);
    case 'script':
      return judgeUnseen(subject, 'it reads the prompt before it starts the tool');
    case 'ended':
      return judgeUnseen(subject, `it ended without starting the tool. ${outcome.stderr}`.trim());
    case 'silent': {
      const message = `${plain.path} did not start ${plain.reviewer.label} within ${probeDeadline(settings) / 1000} s.`;
      const fix = 'Run that command, and see what it waits for.';
      return { ...plain, refusal: failure('timeout', message, { fix }) };
    }
  }
}

async function judgeProgram(seen: Outcome & { kind: 'program' }, given: Env, subject: Subject): Promise<Installation> {
  const { plain, program, source, settings, context } = subject;
  const variables = changedVariables(given, seen.env);
  const added = addedFlags(program.waitingArgs, seen.args);
  if (variables.length + added.length === 0 && !source.namesSettings) return plain;

  const flags = added.filter(({ name }) => [...MODEL_FLAGS, ...program.keptFlags].includes(name));
  const unknown = added.find((flag) => !flags.includes(flag) && !program.droppedFlags.test(flag.name));
  // Its value may be a token.
  if (unknown) return refuse(subject, `it adds ${unknown.name || 'a command'}, which a review cannot take over`);

  const folder = seen.cwd ?? realPath(context.cwd);
  const root = repositoryRoot(context.cwd);
  const isInProject = (path: string) => Boolean(root && !holdsHome(root, context.env) && isWithin(root, path));
  const fromProject = source.readsFolder && seen.start.find((word) => existsSync(word) && isInProject(realPath(word)));
  if (fromProject) return refuse(subject, `it starts ${fromProject}, which is the repository's`);
  for (const path of flags.map(({ value = '' }) => resolve(folder, value))) {
    if (isInProject(path) && existsSync(path) && (await plain.machine.isTracked(path))) {
      return refuse(subject, `it takes settings from ${path}, which the repository can change`);
    }
  }

  const env = { ...context.env, ...Object.fromEntries([...variables, 'PATH'].map((name) => [name, seen.env[name]])) };
  const model = flags.findLast(({ name }) => MODEL_FLAGS.includes(name) && !program.keptFlags.includes(name))?.value;
  const behind = { start: seen.start, env, model, wrapper: { flags, variables, folder } };
  return { ...installationOf(plain.reviewer, settings, context, behind), path: plain.path };
}

/** Only its text is left to go by. */
function judgeUnseen(subject: Subject, why: string): Installation {
  return subject.source.mayRedirect ? refuse(subject, why) : subject.plain;
}

function refuse({ plain }: Subject, why: string): Installation {
  const { name, label } = plain.reviewer;
  const message = `Cannot tell where ${plain.path} would send the code: ${why.replace(/\.$/, '')}.`;
  const fix = `Put your provider in ${label}'s own settings, and set reviewers.${name}.command to the path of ${label} itself.`;
  return { ...plain, refusal: failure('unsafe', message, { fix }) };
}
