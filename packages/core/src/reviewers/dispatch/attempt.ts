import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { failure } from '@adv-review/adapters/common/failures';
import type { Call, Ending, Env, Exit, Invocation } from '@adv-review/adapters/types';
import type { Context } from '../../model/context.ts';
import type { Tool, ToolReply } from '../../model/tools.ts';
import { type Scratch, withScratch } from '../../system/scratch.ts';
import { explain } from '../installation/advice.ts';
import type { Candidate, Installation } from '../installation/machine.ts';
import { type Parties, runCommand } from './command.ts';
import { type Supervision, supervise } from './supervisor.ts';
import { bridgeTo, withSocketPath } from './tool-server.ts';
import { describeTool, onlyReads, Toolbox } from './toolbox.ts';

/** A reviewer over HTTP writes no file and starts no process, so it works whatever state TMPDIR is in. */
const NO_SCRATCH: Scratch = { path: '', adopt: () => () => {} };

interface Request extends Omit<Call, 'model' | 'effort' | 'repository' | 'scratch' | 'emptyFolder'> {
  tools?: readonly Tool[] | null;
}

export interface Watch extends Partial<Pick<Supervision, 'othersWait' | 'onActivity'>> {
  /** Takes over the wait for a failed tool to be gone, so that the next can start meanwhile. */
  onLeaving?(gone: Promise<unknown>): void;
  onToolReply?(reply: ToolReply): void;
  /** The model has answered, but without the tools that it was to have. */
  onUnreached?(why: string): void;
}

/** One call to one reviewer. Every fault is a `Failure`; it throws only when the context's signal aborts. */
export async function attempt(
  candidate: Candidate,
  { tools, ...request }: Request,
  context: Context,
  watch: Watch = {},
): Promise<Ending> {
  const { reviewer, model, effort, whileWrapperRuns } = candidate;
  let leave: (fault: Ending) => void;
  const left = new Promise<Ending>((resolve) => {
    leave = resolve;
  });
  const callWith = async (scratch: Scratch, installation: Installation, socket = ''): Promise<Ending> => {
    const { machine, baseEnv, refusal } = installation;
    const folders = { scratch: join(scratch.path, 'files'), emptyFolder: join(scratch.path, 'empty') };
    if (scratch !== NO_SCRATCH) for (const folder of Object.values(folders)) mkdirSync(folder, { mode: 0o700 });
    const repository = tools ? { tools: tools.map(describeTool), server: bridgeTo(socket), socket } : null;
    const call: Call = { ...request, ...folders, model, effort, repository };
    const invocation = refusal ?? (await reviewer.invoke(call, machine));
    if (invocation.kind === 'failure') return { ...invocation, beforeCall: true };
    for (const [name, text] of Object.entries((invocation.kind === 'process' && invocation.files) || {})) {
      const path = resolve(call.scratch, name);
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(path, text, { mode: 0o600 });
    }

    const reader = reviewer.reader(call, machine);
    const supervisor = supervise({
      timeoutMs: call.timeoutMs,
      keepsConversation: Boolean(call.conversation),
      othersWait: watch.othersWait ?? (async () => false),
      onActivity: watch.onActivity ?? (() => {}),
      // After `no-tools` the same tool goes again, perhaps in a conversation that this one still holds.
      onFailure: (fault) => fault.outcome !== 'no-tools' && leave(withoutKeys(fault, invocation, baseEnv)),
      signal: context.signal,
    });
    const toolbox = tools ? new Toolbox(tools, supervisor, watch.onToolReply) : undefined;
    const parties = { installation, scratch, reader, supervisor, toolbox, socket };
    const { unreached, ...exit } = await run(invocation, parties).finally(supervisor.close);
    await toolbox?.settled();
    const ending = withoutKeys(supervisor.close() ?? reader.end(exit), invocation, baseEnv);
    if (ending.kind === 'failure' || !unreached) return ending;
    // It cannot have made its edits, whatever it says.
    if (!onlyReads(tools ?? [])) return failure('no-tools', unreached);
    watch.onUnreached?.(unreached);
    return ending;
  };
  function callOn(installation: Installation) {
    if (!reviewer.command) return callWith(NO_SCRATCH, installation);
    return withScratch(context.env, (scratch) => {
      const callAt = (socket?: string) => callWith(scratch, installation, socket);
      return tools ? withSocketPath(scratch.path, context.env, callAt) : callAt();
    });
  }
  const called = whileWrapperRuns ? whileWrapperRuns(callOn) : callOn(candidate);
  const ended = called.catch((error: Error) => failure('crashed', error.message));
  // An edit that is under way must be over before the next reviewer begins.
  const overlaps = watch.onLeaving && onlyReads(tools ?? []);
  if (overlaps) watch.onLeaving?.(ended);
  const ending = await (overlaps ? Promise.race([ended, left]) : ended);
  context.signal?.throwIfAborted();
  if (ending.kind === 'failure') return explain(ending, candidate, context.env);
  return ending.text.trim() ? ending : failure('empty', 'The reply was empty.');
}

async function run(invocation: Invocation, parties: Parties): Promise<Exit & { unreached?: string }> {
  if (invocation.kind === 'process') return runCommand(invocation, parties);
  // The HTTP client is most of the bundle, and only this reviewer needs it.
  const { runRequests } = await import('./function-calls.ts');
  return runRequests(invocation, { ...parties, env: parties.installation.baseEnv });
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
