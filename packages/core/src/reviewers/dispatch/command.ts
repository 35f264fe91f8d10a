import { failure } from '@adv-review/adapters/common/failures';
import { parseJson } from '@adv-review/adapters/common/json';
import type { Exit, ProcessInvocation, Reader } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { runProcess } from '../../system/process.ts';
import type { Scratch } from '../../system/scratch.ts';
import { commandLine, type Installation } from '../installation/machine.ts';
import type { Supervisor } from './supervisor.ts';
import { serveTools } from './tool-server.ts';
import type { Toolbox } from './toolbox.ts';

const jsonObject = z.looseObject({});
const KEPT_STDOUT = 8000;

export interface Parties {
  installation: Installation;
  scratch: Scratch;
  reader: Reader;
  supervisor: Supervisor;
  toolbox: Toolbox | undefined;
  socket: string;
}

/** Runs a vendor's tool, and serves it ours meanwhile. `unreached` says why its model ended without them. */
export async function runCommand(
  invocation: ProcessInvocation,
  { installation: { start, baseEnv }, scratch, reader, supervisor, toolbox, socket }: Parties,
): Promise<Exit & { unreached?: string }> {
  const { stop, onSignal } = supervisor;
  const server = toolbox && (await serveTools(toolbox, socket));
  if (server?.kind === 'failure') onSignal(server);
  const whyUnreached = () => (server?.kind === 'server' ? server.whyUnreached() : undefined);
  let unreached = whyUnreached();
  let isOver = false;
  let stdout = '';

  function onEvent(event: unknown) {
    const signal = reader.event(event);
    if (!signal || signal.kind === 'calls' || isOver) return;
    // Asked while the tool still speaks: once it has ended, the connection is closed in any case.
    unreached = whyUnreached();
    isOver = signal.kind === 'answer';
    onSignal(signal.kind !== 'ready' ? signal : unreached ? failure('no-tools', unreached) : undefined);
  }

  function onLine(line: string) {
    const event = parseJson(line, jsonObject);
    if (event) onEvent(event);
    else stdout = `${stdout}${line}\n`.slice(-KEPT_STDOUT);
  }

  try {
    const command = { ...invocation, ...commandLine(start, invocation.args), env: { ...baseEnv, ...invocation.env } };
    const exit = await runProcess(command, { adopt: scratch.adopt, stop, onLine, onLog: reader.log });
    return { ...exit, stdout, unreached };
  } finally {
    if (server?.kind === 'server') server.close();
  }
}
