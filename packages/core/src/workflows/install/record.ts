import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { InputError } from '../../model/context.ts';
import { load, recall, save } from '../../system/files.ts';
import { dataPath } from '../../system/folders.ts';

const writtenSchema = z.object({
  host: z.string(),
  /** The host's settings folder, since one user may keep several. */
  folder: z.string(),
  feature: z.string(),
  path: z.string(),
  key: z.optional(z.array(z.string())),
  item: z.optional(z.string()),
  /** The keys at the top of the file that the entry needs. */
  requires: z.optional(z.array(z.string())),
  digest: z.string(),
  /** For an entry: how many levels of its key were there before it, or -1 if the file was not. */
  found: z.optional(z.number()),
});

const recordSchema = z.object({
  written: z.array(writtenSchema),
  /** The folders that were made on the way. */
  folders: z.array(z.string()),
  /** The names of the variables that MCP servers are handed. A later install from another shell drops none. */
  variables: z.array(z.string()),
  /** The hosts' gates that are strict, each as its feature and the host's folder. */
  strict: z._default(z.array(z.string()), []),
  pushHooks: z._default(z.array(z.object({ gate: z.string(), hook: z.string() })), []),
});

export type Written = z.output<typeof writtenSchema>;
/** What `install` wrote. Nothing else is ever replaced or removed. */
export type InstallRecord = z.output<typeof recordSchema>;

/** A file, or an entry in one. */
export type Location = { path: string; key?: string[]; item?: string };

/** What happened to one file or entry. The program, which all hosts share, has the host `all`. */
export interface Change extends Location {
  host: string;
  feature: string;
  action: 'written' | 'updated' | 'unchanged' | 'removed' | 'skipped';
  /** Why it was skipped, and what to do. */
  reason?: string;
}

export const ACTIONS = { missing: 'written', stale: 'updated', current: 'unchanged' } as const;

export function skippedFor(error: unknown): Pick<Change, 'action' | 'reason'> {
  const { code, message } = error as NodeJS.ErrnoException;
  const cause = code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8 text' : message;
  return { action: 'skipped', reason: `Left as it is: ${cause}. Put that right and run this again.` };
}

export const recordPath = (env: Env) => dataPath(env, 'installed.json');

export const strictKey = (gate: string, folder: string) => `${gate} ${folder}`;

export const isEmpty = ({ written, pushHooks }: InstallRecord) => written.length + pushHooks.length === 0;

export function readRecord(env: Env): InstallRecord {
  return load(recordPath(env), recordSchema) ?? { written: [], folders: [], variables: [], strict: [], pushHooks: [] };
}

/** False too where the record is damaged. */
export function hasInstalled(env: Env, host: string, feature: string): boolean {
  const { written = [] } = recall(recordPath(env), recordSchema) ?? {};
  return written.some((each) => each.host === host && each.feature === feature);
}

export function saveRecord(env: Env, record: InstallRecord): void {
  if (!save(recordPath(env), record)) throw unwritable(env);
}

export function unwritable(env: Env): InputError {
  return new InputError(`${dataPath(env)} cannot be written. Run this in a terminal, outside any sandbox.`);
}
