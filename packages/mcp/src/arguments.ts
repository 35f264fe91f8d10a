// Models send options in many spellings, and many fill in every one. This runs before a tool's schema does.
import { parseJson } from '@adv-review/adapters/common/json';
import { InputError } from '@adv-review/core';
import * as z from 'zod/mini';

/** What an option's text stands for, where it names something in a project. */
export type NameKind = 'path' | 'ref';

export interface Names {
  /** Whether the project in `cwd` has something by this name. */
  exists(kind: NameKind, name: string, cwd: unknown): Promise<boolean>;
  /** The path as a shell would have passed it. */
  expand(path: string): string;
}

const NAME_KINDS = new Map<string, NameKind>([
  ['cwd', 'path'],
  ['file', 'path'],
  ['against', 'path'],
  ['path', 'path'],
  ['base', 'ref'],
  ['commit', 'ref'],
]);
/** An empty list of these says that there are none. */
const COUNTED = 'findings';
/** The caller makes this name up, so it may well be `default`. */
const MADE_UP = 'session';
/** Defaults that would clash with other options if they were taken for a choice. */
const USUAL: Record<string, unknown> = { best_of: 1, result: 'digest' };

const NOTHING = /^[<([{"']?(|null|none|nil|undefined|unset|unused|n\/a|not (set|used|applicable)|false)[>)\]}"']?$/i;
const NO_CHOICE = /^(default|auto|0|-1)$/i;
const YES = /^(true|yes|on|1)$/i;
const NO = /^(false|no|off|0)$/i;

type Fits = (value: unknown) => boolean;

/** The arguments as `shape` spells them, without those marked as unused. What it cannot read, it leaves to the schema. */
export async function readArguments(given: unknown, shape: z.core.$ZodShape, names: Names): Promise<unknown> {
  if (!isRecord(given)) return given;
  const read = { ...given };
  // The other names are looked up in `cwd`.
  for (const key of new Set(['cwd', ...Object.keys(given)])) {
    const schema = Object.hasOwn(shape, key) && shape[key];
    if (!schema || given[key] === undefined) continue;
    const fits: Fits = (value) => value !== undefined && z.safeParse(schema, value).success;
    const isOptional = z.safeParse(schema, undefined).success;
    const isUnused =
      isOptional &&
      marksUnused(key, given[key], fits) &&
      !(await namesSomething(key, given, (kind, name) =>
        names.exists(kind, name, key === 'cwd' ? undefined : read.cwd),
      ));
    const value = isUnused ? undefined : readValue(key, given[key], fits);
    if (value === undefined || value === USUAL[key]) delete read[key];
    else read[key] = NAME_KINDS.get(key) === 'path' ? expanded(value, names) : value;
  }
  return read;
}

function marksUnused(key: string, given: unknown, fits: Fits): boolean {
  const value = listIn(given) ?? given;
  if (key === COUNTED && Array.isArray(value)) return false;
  const readings = readingsOf(value);
  // `wait_seconds: 0` is a value, and so is a toggle's `false`.
  if (readings.some((each) => (typeof each === 'number' || typeof each === 'boolean') && fits(each))) return false;
  return isMark(key, value) || (typeof value === 'string' && NO.test(value.trim()) && !readings.some(fits));
}

function isMark(key: string, value: unknown): boolean {
  if (typeof value === 'object' && value) return Object.values(value).every((each) => isMark(key, each));
  const text = String(value).trim();
  return NOTHING.test(text) || (NO_CHOICE.test(text) && (key !== MADE_UP || typeof value === 'number'));
}

/** A branch can be called `none`. Dropping it would review something else, and so would a stray file called `null`. */
async function namesSomething(
  key: string,
  given: Record<string, unknown>,
  exists: (kind: NameKind, name: string) => Promise<boolean>,
): Promise<boolean> {
  const kind = NAME_KINDS.get(key);
  if (!kind) return false;
  for (const word of wordsIn(given[key])) {
    if (!(await exists(kind, word))) continue;
    if (![...NAME_KINDS.keys()].some((other) => other !== key && wordsIn(given[other]).includes(word))) return true;
    throw new InputError(
      `${key}: ${JSON.stringify(word)} may mark it as unused, but the project has something by that name. ` +
        'Leave out the options that you do not use, or send them as "".',
    );
  }
  return false;
}

const wordsIn = (value: unknown): string[] =>
  [listIn(value) ?? value].flat().flatMap((each) => (typeof each === 'string' && each.trim() ? each : []));

function readValue(key: string, given: unknown, fits: Fits): unknown {
  // Beside a real path, a word such as `none` is one too: at worst it matches nothing.
  const isFiller = (each: unknown) => isMark(key, each) && !(NAME_KINDS.has(key) && wordsIn(each).length > 0);
  const readings = readingsOf(given).map((each) =>
    Array.isArray(each) && key !== COUNTED && !each.every(isFiller) ? each.filter((item) => !isFiller(item)) : each,
  );
  return readings.find(fits) ?? listIn(given) ?? given;
}

/** What a value may stand for, the likeliest first. The schema chooses, so text that looks like JSON can stay text. */
function readingsOf(value: unknown): unknown[] {
  const text = typeof value === 'object' ? '' : String(value).trim();
  const list = listIn(value);
  return [
    list,
    /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined,
    value,
    YES.test(text) ? true : NO.test(text) ? false : undefined,
    // A commit's id may be all digits. A fraction has lost its spelling: `1.10` arrives as 1.1.
    Number.isSafeInteger(value) ? text : undefined,
    typeof value === 'string' ? text.toLowerCase() : undefined,
    [value],
    list && [list],
  ];
}

const listIn = (value: unknown): unknown[] | undefined =>
  typeof value === 'string' && /^\s*\[/.test(value) ? parseJson(value, z.array(z.unknown())) : undefined;

function expanded(value: unknown, names: Names): unknown {
  if (Array.isArray(value)) return value.map((each) => expanded(each, names));
  return typeof value === 'string' ? names.expand(value) : value;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
