import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { hosts } from '@adv-review/adapters';
import type { Env } from '@adv-review/adapters/types';
import { PREFIX } from '../config/settings.ts';
import { InputError } from '../context.ts';
import { untried } from '../dispatch/outcomes.ts';
import type { Attempt } from '../result.ts';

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
  const host = hosts.find(({ sandbox }) => sandbox && env[sandbox.hint]);
  // The variable stays set when an approval lets the command out, so it only tells us to look.
  if (!host?.sandbox || (await hasLoopback())) return undefined;
  const message = `${host.label}'s sandbox allows no network, so no reviewer can be reached from inside it.`;
  return untried('all', 'sandbox', message, host.sandbox.fix);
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
