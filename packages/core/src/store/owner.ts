import { existsSync, readlinkSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { modified, readIfThere } from '../system/files.ts';

const CANCEL_POLL_MS = 100;
const HEARTBEAT_EVERY = 50;
const HEARTBEAT_LOST_MS = 60_000;

export const ownerSchema = z.object({
  pid: z.number(),
  /** Where the pid means something: a host's sandbox numbers its processes anew. */
  realm: z.string(),
  /** Tells the process from a later one with its pid, where the system says. */
  born: z.optional(z.string()),
});

/** The process that carries out a run. */
export type Owner = z.infer<typeof ownerSchema>;

export function ownerOf(pid: number): Owner {
  return { pid, realm: realm(), born: processFacts(pid)?.born };
}

export function isAlive(owner: Owner, runFolder: string): boolean {
  if (owner.realm !== realm()) return Date.now() - modified(runFolder) < HEARTBEAT_LOST_MS;
  if (owner.born) {
    // In a container nobody may reap a killed worker, and a zombie still takes signals.
    const facts = processFacts(owner.pid);
    return facts?.born === owner.born && facts.state !== 'Z';
  }
  try {
    return process.kill(owner.pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export const cancelFile = (runFolder: string): string => join(runFolder, 'cancel');

/** Keeps a run's heartbeat and watches for a request to cancel. A file asks, so no signal can hit a stranger. */
export function startHeartbeat(runFolder: string): { cancelled: AbortSignal; stop(): void } {
  const controller = new AbortController();
  let ticks = 0;
  const timer = setInterval(() => {
    if (existsSync(cancelFile(runFolder))) controller.abort(new Error('It was cancelled.'));
    try {
      if (++ticks % HEARTBEAT_EVERY === 0) utimesSync(runFolder, new Date(), new Date());
    } catch {
      // A run that could not be stored has no folder.
    }
  }, CANCEL_POLL_MS).unref();
  return { cancelled: controller.signal, stop: () => clearInterval(timer) };
}

function realm(): string {
  const namespace = '/proc/self/ns/pid';
  return `${hostname()} ${existsSync(namespace) ? readlinkSync(namespace) : ''}`;
}

function processFacts(pid: number): { state?: string; born?: string } | undefined {
  const stat = readIfThere(`/proc/${pid}/stat`);
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { state: fields[0], born: fields[19] };
}
