import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { failure } from '@adv-review/adapters/common/failures';
import { parseJson } from '@adv-review/adapters/common/json';
import type { Call, Ending, Env, Exit, Invocation, Reader } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import type { Context } from '../../model/context.ts';
import { runProcess } from '../../system/process.ts';
import { type Scratch, withScratch } from '../../system/scratch.ts';
import { explain } from '../installation/advice.ts';
import { type Candidate, commandLine, type Installation } from '../installation/machine.ts';
import { type Supervision, supervise } from './supervisor.ts';

const jsonObject = z.looseObject({});
const KEPT_STDOUT = 8000;
/** A reviewer over HTTP writes no file and starts no process, so it works whatever state TMPDIR is in. */
const NO_SCRATCH: Scratch = { path: '', adopt: () => () => {} };

type Request = Omit<Call, 'model' | 'effort' | 'scratch' | 'emptyFolder'>;
export interface Watch extends Partial<Pick<Supervision, 'othersWait' | 'onActivity'>> {
  /** Takes over the wait for a failed tool to be gone, so that the next can start meanwhile. */
  onLeaving?(gone: Promise<unknown>): void;
}

/** One call to one reviewer. Every fault is a `Failure`; it throws only when the context's signal aborts. */
export async function attempt(
  candidate: Candidate,
  request: Request,
  context: Context,
  watch: Watch = {},
): Promise<Ending> {
  const { reviewer, model, effort, whileWrapperRuns } = candidate;
  let leave: (fault: Ending) => void;
  const left = new Promise<Ending>((resolve) => {
    leave = resolve;
  });
  const callWith = async (scratch: Scratch, installation: Installation): Promise<Ending> => {
    const { machine, baseEnv, refusal } = installation;
    const folders = { scratch: join(scratch.path, 'files'), emptyFolder: join(scratch.path, 'empty') };
    if (scratch !== NO_SCRATCH) for (const folder of Object.values(folders)) mkdirSync(folder, { mode: 0o700 });
    const call: Call = { ...request, ...folders, model, effort };
    const invocation = refusal ?? (await reviewer.invoke(call, machine));
    if (invocation.kind === 'failure') return { ...invocation, beforeCall: true };
    for (const [name, text] of Object.entries((invocation.kind === 'process' && invocation.files) || {})) {
      const path = resolve(call.scratch, name);
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(path, text, { mode: 0o600 });
    }

    const reader = reviewer.reader(call);
    const supervisor = supervise({
      timeoutMs: call.timeoutMs,
      keepsConversation: Boolean(call.conversation),
      othersWait: watch.othersWait ?? (async () => false),
      onActivity: watch.onActivity ?? (() => {}),
      onFailure: (fault) => leave(withoutKeys(fault, invocation, baseEnv)),
      signal: context.signal,
    });
    const exit = await run(invocation, installation, { scratch, reader, supervisor }).finally(supervisor.close);
    return withoutKeys(supervisor.close() ?? reader.end(exit), invocation, baseEnv);
  };
  const callOn = (installation: Installation) =>
    reviewer.command
      ? withScratch(context.env, (scratch) => callWith(scratch, installation))
      : callWith(NO_SCRATCH, installation);
  const called = whileWrapperRuns ? whileWrapperRuns(callOn) : callOn(candidate);
  const ended = called.catch((error: Error) => failure('crashed', error.message));
  // A tool that edits files must be gone before another touches them.
  const overlaps = watch.onLeaving && !request.write;
  if (overlaps) watch.onLeaving?.(ended);
  const ending = await (overlaps ? Promise.race([ended, left]) : ended);
  context.signal?.throwIfAborted();
  if (ending.kind === 'failure') return explain(ending, candidate, context.env);
  return ending.text.trim() ? ending : failure('empty', 'The reply was empty.');
}

async function run(
  invocation: Invocation,
  { start, baseEnv }: Installation,
  { scratch, reader, supervisor }: { scratch: Scratch; reader: Reader; supervisor: ReturnType<typeof supervise> },
): Promise<Exit> {
  const { stop } = supervisor;
  const onEvent = (event: unknown) => supervisor.onSignal(reader.event(event));
  // The HTTP client is most of the bundle, and only this reviewer needs it.
  if (invocation.kind === 'http')
    return (await import('./http.ts')).runHttp(invocation, { env: baseEnv, stop, onEvent });

  let stdout = '';
  const onLine = (line: string) => {
    const event = parseJson(line, jsonObject);
    if (event) onEvent(event);
    else stdout = `${stdout}${line}\n`.slice(-KEPT_STDOUT);
  };
  const command = { ...invocation, ...commandLine(start, invocation.args), env: { ...baseEnv, ...invocation.env } };
  const exit = await runProcess(command, { adopt: scratch.adopt, stop, onLine, onLog: reader.log });
  return { ...exit, stdout };
}

const NAMES_A_KEY = /(KEY|TOKEN|SECRET|PASSWORD)$|BEARER/i;
// A local server's stand-in for a key, such as `ollama`, is an ordinary word.
const SHORTEST_KEY = 12;

/** Masks the keys that a call was given. A provider may repeat one in its error, and many have no shape to know them by. */
function withoutKeys(ending: Ending, invocation: Invocation, baseEnv: Env): Ending {
  const given = invocation.kind === 'http' ? { API_KEY: invocation.apiKey } : { ...baseEnv, ...invocation.env };
  const keys = Object.entries(given).flatMap(([name, value = '']) =>
    NAMES_A_KEY.test(name) && value.length >= SHORTEST_KEY ? value : [],
  );
  const mask = (text: string) => keys.reduce((masked, key) => masked.replaceAll(key, '[masked key]'), text);
  return ending.kind === 'answer'
    ? { ...ending, text: mask(ending.text) }
    : { ...ending, message: mask(ending.message) };
}
