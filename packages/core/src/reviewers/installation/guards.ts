import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { hosts } from '@adv-review/adapters';
import type { Env, Failure } from '@adv-review/adapters/types';
import { PREFIX } from '../../config/settings.ts';
import { InputError } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import { untried } from './outcomes.ts';

export const DEPTH_VARIABLE = `${PREFIX}DEPTH`;

/** How many reviewers deep this process is. A value that is not a number counts as inside one. */
export function depthOf(env: Env): number {
  const value = env[DEPTH_VARIABLE]?.trim() || '0';
  return /^\d+$/.test(value) ? Number(value) : 1;
}

export function refuseRecursion(env: Env): void {
  if (depthOf(env) === 0) return;
  throw new InputError(`recursion detected: a reviewer may not start another review (${DEPTH_VARIABLE} is set).`);
}

/** The one attempt of a run that the host's sandbox has cut off from the network. */
export async function sandboxBlock(env: Env): Promise<Attempt | undefined> {
  const host = hosts.find(({ sandbox }) => sandbox && !sandbox.proxied && env[sandbox.hint]);
  // The variable stays set when an approval lets the command out, so it only tells us to look.
  if (!host?.sandbox || (await hasLoopback())) return undefined;
  const message = `${host.label}'s sandbox allows no network, so no reviewer can be reached from inside it.`;
  return untried('all', 'sandbox', message, host.sandbox.fix);
}

// A read-only folder is a sandbox's work wherever it is met. The rest may also be a fault of the machine's own.
const READ_ONLY = /read-only file system|\bEROFS\b|failed to initialize in-process app-server.*(not permitted|denied)/i;
const DENIED = /operation not permitted|permission denied|\bE(PERM|ACCES)\b/i;
const BLOCKED = /allowlist|connection (to the provider )?failed|error sending request|routing discovery|tunnel|proxy/i;

/** The failure as `sandbox`, if a sandbox around this process is what the tool ran into. */
export function blameSandbox(fault: Failure, env: Env): Failure | undefined {
  const { outcome, message } = fault;
  const inside = hosts.find(({ sandbox }) => sandbox && env[sandbox.hint]);
  const cannotWrite = outcome === 'crashed' && (READ_ONLY.test(message) || (inside && DENIED.test(message)));
  const cannotConnect = inside?.sandbox?.proxied && ['unavailable', 'auth'].includes(outcome) && BLOCKED.test(message);
  if (!cannotWrite && !cannotConnect) return undefined;
  const host = inside ?? hosts.find(({ sandbox, markers }) => sandbox && markers.some((name) => env[name]));
  const cause = `A sandbox keeps it from ${cannotWrite ? 'writing its own files' : 'reaching its provider'}.`;
  return { ...fault, outcome: 'sandbox', message: `${cause} ${message}`, fix: host?.sandbox?.fix };
}

async function hasLoopback(): Promise<boolean> {
  const server = createServer((socket) => socket.on('error', () => {}).destroy());
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const socket = connect((server.address() as AddressInfo).port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
    return true;
  } catch {
    return false;
  } finally {
    server.close();
  }
}
