import { isDeepStrictEqual } from 'node:util';
import { isTable } from '@adv-review/adapters/common/json';
import { parse as parseToml, stringify as stringifyToml } from 'smol-toml';
import { parseJsonc } from '../../config/jsonc.ts';
import { setInJson } from './json-edit.ts';

type Table = Record<string, unknown>;

interface Format {
  name: string;
  parse(text: string): unknown;
  /** An undefined value removes the key. */
  set(text: string, key: string[], value: unknown, eol: string): string;
}

const json: Format = { name: 'JSON', parse: (text) => parseJsonc(text, ''), set: setInJson };

const toml: Format = {
  name: 'TOML',
  parse: (text) => parseToml(text, { integersAsBigInt: 'asNeeded' }),
  set(text, key, value, eol) {
    const rest = withoutTable(text, key);
    if (!value) return rest;
    const table = stringifyToml(key.reduceRight<unknown>((inner, name) => ({ [name]: inner }), value));
    const gap = rest === '' ? '' : eol.repeat(rest.endsWith('\n') ? 1 : 2);
    return rest + gap + `${table.trim()}\n`.replaceAll('\n', eol);
  },
};

/** Drops a table and its sub-tables, each with the blank line before it. Comments stay: they are the user's. */
function withoutTable(text: string, key: string[]): string {
  const kept: string[] = [];
  let inside = false;
  for (const line of text.split(/(?<=\n)/)) {
    if (/^\s*\[/.test(line)) {
      inside = opensTable(line, key);
      if (inside && kept.at(-1)?.trim() === '') kept.pop();
    }
    if (!inside || /^\s*(#|$)/.test(line)) kept.push(line);
  }
  return kept.join('');
}

function opensTable(line: string, key: string[]): boolean {
  try {
    return valueAt(parseToml(line), key) !== undefined;
  } catch {
    return false;
  }
}

const formatOf = (path: string) => (path.endsWith('.toml') ? toml : json);

export function valueAt(settings: unknown, key: readonly string[]): unknown {
  return key.reduce((table, name) => (isTable(table) ? table[name] : undefined), settings);
}

export function parseSettings(path: string, text: string): Table {
  const format = formatOf(path);
  try {
    // The clone has plain prototypes, so that it compares equal to a literal.
    const settings = text.trim() ? structuredClone(format.parse(text.replace(/^\uFEFF/, ''))) : {};
    if (isTable(settings)) return settings;
  } catch {
    // The parser's message quotes the file, which may hold a credential.
  }
  throw new Error(`it is not valid ${format.name} settings`);
}

/** Sets or removes one key and leaves the rest of the text as it is. Throws rather than change any other setting. */
export function withEntry(path: string, text: string, key: string[], value: unknown): string {
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const before = parseSettings(path, text);
  try {
    const edited = bom + formatOf(path).set(text.slice(bom.length), key, value, text.includes('\r\n') ? '\r\n' : '\n');
    const after = parseSettings(path, edited);
    if (isDeepStrictEqual(valueAt(after, key), value) && isDeepStrictEqual(without(after, key), without(before, key))) {
      return edited;
    }
  } catch {
    // The same advice holds.
  }
  throw new Error(`the way that it lays out ${key[0]} cannot be edited safely`);
}

/** The settings without `key`, and without the tables that held nothing else. */
export function without(settings: Table, [name = '', ...deeper]: readonly string[]): Table {
  const { [name]: inner, ...rest } = settings;
  if (deeper.length === 0) return rest;
  if (!isTable(inner)) return settings;
  const left = without(inner, deeper);
  return Object.keys(left).length > 0 ? { ...rest, [name]: left } : rest;
}
