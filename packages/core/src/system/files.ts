import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseJson } from '@adv-review/adapters/common/json';
import type * as z from 'zod/mini';
import { InputError } from '../model/context.ts';

/** The version of every stored file. Only the ledgers differ from format 1: see store/ledger/migrate.ts. */
const FORMAT = 2;

/** Makes a private folder. False when the state folder cannot be written. */
export function makeFolder(path: string): boolean {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return true;
  } catch {
    return false;
  }
}

/** Writes atomically. False when it cannot: a full or read-only disk must not cost the user a review. */
export function saveText(path: string, text: string): boolean {
  const partial = `${path}.${process.pid}.partial`;
  if (!makeFolder(dirname(path))) return false;
  try {
    writeFileSync(partial, text, { mode: 0o600 });
    renameSync(partial, path);
    return true;
  } catch {
    remove(partial);
    return false;
  }
}

export function save(path: string, value: object): boolean {
  return saveText(path, JSON.stringify({ format: FORMAT, ...value }));
}

export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

/** For what can be worked out again, such as a cache: a damaged file is a miss. */
export function recall<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  const text = readIfThere(path);
  return text !== undefined && formatOf(text) <= FORMAT ? parseJson(text, schema) : undefined;
}

/** For the user's records. Undefined when the file is missing; a damaged or newer one is an error, never a reset. */
export function load<T>(
  path: string,
  schema: z.ZodMiniType<T>,
  wayOut = 'Move it away to go on without it.',
): T | undefined {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(code)) return undefined;
    throw new InputError(`${path} cannot be read (${code}). ${wayOut}`, 'damaged-store');
  }
  if (formatOf(text) > FORMAT)
    throw new InputError(`${path} was written by a newer adv-review. Upgrade to open it.`, 'damaged-store');
  const value = parseJson(text, schema);
  if (value === undefined) throw new InputError(`${path} is damaged. ${wayOut}`, 'damaged-store');
  return value;
}

const formatOf = (text: string) => Number(/^\s*\{\s*"format":\s*(\d+)/.exec(text)?.[1]);

export function listFolder(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [];
  }
}

/** When a file was last written, or 0 if it is not there. */
export function modified(path: string): number {
  try {
    return Math.floor(statSync(path).mtimeMs);
  } catch {
    return 0;
  }
}

export function remove(path: string): boolean {
  try {
    rmSync(path, { recursive: true, force: true });
    return true;
  } catch {
    return false;
  }
}
