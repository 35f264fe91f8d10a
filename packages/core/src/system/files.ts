import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseJson } from '@adv-review/adapters/common/json';
import type * as z from 'zod/mini';
import { InputError } from '../model/context.ts';

/** The version of every stored file. Only the ledgers differ from format 1: see store/ledger/migrate.ts. */
const FORMAT = 2;

/** Undefined where the system refuses: a file may be missing or closed to us, and a process gone. */
export function unlessRefused<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

export const succeeds = (call: () => unknown): boolean => unlessRefused(() => call() ?? true) !== undefined;

/** Makes a private folder. False when the state folder cannot be written. */
export const makeFolder = (path: string): boolean => succeeds(() => mkdirSync(path, { recursive: true, mode: 0o700 }));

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

export const readIfThere = (path: string): string | undefined => unlessRefused(() => readFileSync(path, 'utf8'));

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
    // The ledger asks for a file for each changed one, and so many errors are slow to make.
    if (!statSync(path, { throwIfNoEntry: false })) return undefined;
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

export const listFolder = (path: string): string[] => unlessRefused(() => readdirSync(path)) ?? [];

/** When a file was last written, or 0 if it is not there. */
export const modified = (path: string): number => Math.floor(unlessRefused(() => statSync(path).mtimeMs) ?? 0);

export const remove = (path: string): boolean => succeeds(() => rmSync(path, { recursive: true, force: true }));

export const isFile = (path: string): boolean =>
  unlessRefused(() => statSync(path, { throwIfNoEntry: false })?.isFile()) ?? false;
