import { rmSync } from 'node:fs';
import { isTable } from '@adv-review/adapters/common/json';
import type { Piece } from '@adv-review/adapters/wiring';
import { digest } from '@adv-review/core/system/digest';
import { listFolder } from '@adv-review/core/system/files';
import { isWithin } from '@adv-review/core/system/folders';
import { cleanText } from '@adv-review/core/system/text';
import { followed, readExactly, writeInPlace } from './disk.ts';
import { others, parseSettings, valueAt, withEntry } from './entries.ts';
import type { InstallRecord, Written } from './record.ts';

// Everything here throws when a file cannot be read, understood or written.

export type InstallSite = Pick<Written, 'path' | 'key' | 'item'>;
/** `edited` was ours until somebody changed it; `foreign` never was. */
export type PieceState = 'current' | 'stale' | 'missing' | 'edited' | 'foreign';

export const placeOf = (piece: Piece): InstallSite => ({
  path: piece.path,
  ...('key' in piece && { key: piece.key, item: piece.item }),
});
export const samePlace = (a: InstallSite, b: InstallSite) => a.path === b.path && `${a.key}` === `${b.key}`;

// Neither line ends nor the order of keys count as an edit: git and the hosts change both.
const digestOfText = (text: string) => digest(cleanText(text));
const digestOfValue = (value: unknown) => digest(JSON.stringify(value, sortKeys));
const digestOf = (piece: Piece) => ('key' in piece ? digestOfValue(piece.value) : digestOfText(piece.text));

function sortKeys(_key: string, value: unknown): unknown {
  if (!isTable(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const isItem = (pattern: string) => (value: unknown) => new RegExp(pattern).test(JSON.stringify(value));

function listAt(settings: unknown, key: string[]): unknown[] {
  const list = valueAt(settings, key) ?? [];
  if (!Array.isArray(list)) throw new Error(`its ${key.join('.')} is not a list`);
  return list;
}

/** The list with our item replaced where it stands, added at the end, or, without a `value`, removed. */
function withItem(list: unknown[], pattern: string, value?: object): unknown[] {
  const at = list.findIndex(isItem(pattern));
  return list.toSpliced(at < 0 ? list.length : at, 1, ...(value ? [value] : []));
}

/** Undefined when nothing is there. */
function digestAt({ path, key, item }: InstallSite): string | undefined {
  const text = readExactly(path);
  if (text === undefined) return undefined;
  if (!key) return digestOfText(text);
  const settings = parseSettings(path, text);
  const value = item ? listAt(settings, key).find(isItem(item)) : valueAt(settings, key);
  return value === undefined ? value : digestOfValue(value);
}

export function stateOf(piece: Piece, { written }: InstallRecord): PieceState {
  const present = digestAt(piece);
  if (present === digestOf(piece)) return 'current';
  const ours = written.find((each) => samePlace(each, piece));
  if (ours) return present === undefined ? 'missing' : present === ours.digest ? 'stale' : 'edited';
  const within = 'within' in piece ? piece.within : undefined;
  const taken = within && listFolder(within).length > 0 && !written.some(({ path }) => isWithin(within, path));
  return present !== undefined || taken ? 'foreign' : 'missing';
}

export function put(piece: Piece): Pick<Written, 'digest' | 'found'> & { folders: string[] } {
  if (!('key' in piece)) return { digest: digestOf(piece), folders: writeInPlace(piece.path, piece.text, 0o644) };
  const { path, key, item } = piece;
  const text = readExactly(path);
  const settings = parseSettings(path, text ?? '');
  const value = item ? withItem(listAt(settings, key), item, piece.value) : piece.value;
  const levels = key.filter((_, depth) => valueAt(settings, key.slice(0, depth + 1)) !== undefined).length;
  const folders = writeInPlace(path, withEntry(path, text ?? '', key, value));
  return { digest: digestOf(piece), found: text === undefined ? -1 : levels, folders };
}

/** Removes a piece, with the tables and the file that were made only to hold it. */
export function take(written: Written): 'removed' | 'missing' | 'edited' {
  const { path, key, item, found = 0 } = written;
  const present = digestAt(written);
  if (present !== written.digest) return present === undefined ? 'missing' : 'edited';
  if (!key) {
    rmSync(path);
    return 'removed';
  }
  const text = readExactly(path) ?? '';
  const left = item && withItem(listAt(parseSettings(path, text), key), item);
  if (left && (left.length > 0 || found === key.length)) {
    writeInPlace(path, withEntry(path, text, key, left));
    return 'removed';
  }
  const rest = others(parseSettings(path, text), key);
  const emptied = key.findIndex((_, depth) => depth >= found && valueAt(rest, key.slice(0, depth + 1)) === undefined);
  const edited = withEntry(path, text, emptied < 0 ? key : key.slice(0, emptied + 1), undefined);
  if (found < 0 && /^[\s{}]*$/.test(edited)) rmSync(followed(path));
  else writeInPlace(path, edited);
  return 'removed';
}
