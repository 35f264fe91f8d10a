// One line for all of a user's MCP servers. It is kept in files, so it outlives any of them, and needs no lock.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { type Context, InputError } from '../model/context.ts';
import { isAlive, ownerOf, ownerSchema } from '../store/owner.ts';
import { runPath } from '../store/runs.ts';
import { listFolder, recall, remove, save } from '../system/files.ts';
import { statePath } from '../system/folders.ts';

const AT_ONCE = 10;
const WAITING = 20;
const POLL_MS = 50;
const POLLS_A_ROLL_CALL = 20;
const TICKET = /^\d{12}-[\da-f]{12}$/;

export const QUEUE_FULL = `Busy: ${AT_ONCE} runs are going and ${WAITING} are waiting, so this one was not started. Retry when one has ended.`;

const holderSchema = z.object({
  owner: ownerSchema,
  /** Set once a worker holds the ticket. */
  run: z.optional(z.string()),
});

const pathOf = (env: Env, ticket = '') => statePath(env, 'queue', ticket);
const holderOf = (env: Env, ticket: string) => recall(pathOf(env, ticket), holderSchema);

function tickets(env: Env): string[] {
  return listFolder(pathOf(env))
    .filter((name) => TICKET.test(name))
    .sort();
}

/** Drops the tickets of the dead. No name is used twice, so this cannot hit a newcomer. */
function dropDeadTickets(env: Env): string[] {
  return tickets(env).filter((ticket) => {
    const holder = holderOf(env, ticket);
    if (holder && isAlive(holder.owner, holder.run ? runPath(env, holder.run) : pathOf(env, ticket))) return true;
    remove(pathOf(env, ticket));
    return false;
  });
}

function takeTicket(env: Env): string | null {
  for (;;) {
    const ahead = dropDeadTickets(env);
    if (ahead.length >= AT_ONCE + WAITING) return null;
    const number = Number.parseInt(ahead.at(-1) ?? '0', 10) + 1;
    const ticket = `${String(number).padStart(12, '0')}-${randomBytes(6).toString('hex')}`;
    if (!save(pathOf(env, ticket), { owner: ownerOf(process.pid) })) {
      throw new InputError(`${statePath(env)} cannot be written, so the run would be lost. Set XDG_STATE_HOME.`);
    }
    // Another server's ticket behind ours may have counted the line without it.
    const line = tickets(env);
    if (line.at(-1) === ticket && line.length <= AT_ONCE + WAITING) return ticket;
    remove(pathOf(env, ticket));
  }
}

/**
 * Takes a place as the call arrives, for the background run that `start` begins. It runs even when there is none,
 * since bad input and a stored answer need no place.
 */
export async function inLine<T>(context: Context, start: (context: Context) => Promise<T>): Promise<T> {
  const { env } = context;
  const ticket = takeTicket(env);
  try {
    return await start({ ...context, ticket });
  } finally {
    if (ticket && !holderOf(env, ticket)?.run) remove(pathOf(env, ticket));
  }
}

export function passTicket(env: Env, ticket: string, pid: number, run: string): void {
  save(pathOf(env, ticket), { owner: ownerOf(pid), run });
}

/** The worker's side: waits until the ticket is near enough to the front, and gives it up after `work`. */
export async function waitForTurn<T>({ env, ticket, signal, onProgress }: Context, work: () => Promise<T>): Promise<T> {
  if (!ticket) return work();
  try {
    for (let polls = 0; ; polls++) {
      const line = polls % POLLS_A_ROLL_CALL === 0 ? dropDeadTickets(env) : tickets(env);
      const ahead = line.filter((other) => other < ticket).length;
      if (ahead < AT_ONCE) return await work();
      if (polls === 0) onProgress?.({ kind: 'note', text: `Waiting for its turn, behind ${ahead} runs.` });
      await sleep(POLL_MS, undefined, { signal });
    }
  } finally {
    remove(pathOf(env, ticket));
  }
}
