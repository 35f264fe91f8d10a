import { rmSync } from 'node:fs';
import { isTable } from '@adv-review/adapters/common/json';
import type { Addition } from '@adv-review/adapters/host';
import { digest } from '../../system/digest.ts';
import { listFolder } from '../../system/files.ts';
import { isWithin } from '../../system/folders.ts';
import { cleanText } from '../../system/text.ts';
import { followed, readExactly, writeInPlace } from './disk.ts';
import { ACTIONS, type Change, type InstallRecord, type Location, skippedFor, type Written } from './record.ts';
import { parseSettings, valueAt, withEntry, without } from './settings-file.ts';

/** `edited` was ours until somebody changed it; `foreign` never was. */
export type AdditionState = 'current' | 'stale' | 'missing' | 'edited' | 'foreign';

const REASONS = {
  edited: 'It was edited after adv-review wrote it. Move it away and run this again.',
  foreign: 'Something that adv-review did not write is there. Move it away and run this again.',
};

const locationOf = (addition: Addition): Location => ({
  path: addition.path,
  ...('key' in addition && { key: addition.key, item: addition.item }),
});
export const sameLocation = (a: Location, b: Location) => a.path === b.path && `${a.key}` === `${b.key}`;

// Neither line ends nor the order of keys count as an edit: git and the hosts change both.
const digestOfText = (text: string) => digest(cleanText(text));
const digestOfValue = (value: unknown) => digest(JSON.stringify(value, sortKeys));
const digestOf = (addition: Addition) =>
  'key' in addition ? digestOfValue(addition.value) : digestOfText(addition.text);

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
function digestAt({ path, key, item }: Location): string | undefined {
  const text = readExactly(path);
  if (text === undefined) return undefined;
  if (!key) return digestOfText(text);
  const settings = parseSettings(path, text);
  const value = item ? listAt(settings, key).find(isItem(item)) : valueAt(settings, key);
  return value === undefined ? value : digestOfValue(value);
}

/** Throws when the file cannot be read or understood. */
export function stateOf(addition: Addition, { written }: InstallRecord): AdditionState {
  const present = digestAt(addition);
  if (present === digestOf(addition)) return 'current';
  const ours = written.find((each) => sameLocation(each, addition));
  if (ours) return present === undefined ? 'missing' : present === ours.digest ? 'stale' : 'edited';
  const within = 'within' in addition ? addition.within : undefined;
  const taken = within && listFolder(within).length > 0 && !written.some(({ path }) => isWithin(within, path));
  return present !== undefined || taken ? 'foreign' : 'missing';
}

/** Writes an addition unless it is there or somebody else's is, and notes it in the record. */
export function add(
  addition: Addition,
  owner: Pick<Written, 'host' | 'folder' | 'feature'>,
  record: InstallRecord,
): Change {
  const change = { host: owner.host, feature: owner.feature, path: addition.path, key: locationOf(addition).key };
  try {
    const state = stateOf(addition, record);
    if (state === 'edited' || state === 'foreign') return { ...change, action: 'skipped', reason: REASONS[state] };
    if (state === 'current') return { ...change, action: 'unchanged' };
    const { found, requires, folders } = write(addition);
    const before = record.written.find((each) => sameLocation(each, addition));
    // What was made for one of our entries is not the user's, whichever of them is the last to go.
    const first =
      before ?? record.written.find((each) => each.path === change.path && each.item && (each.found ?? 0) < 1);
    const written = {
      ...owner,
      ...locationOf(addition),
      digest: digestOf(addition),
      found: first?.found ?? found,
      requires,
    };
    record.written = [...record.written.filter((each) => each !== before), written];
    record.folders = [...new Set([...record.folders, ...folders])];
    return { ...change, action: ACTIONS[state] };
  } catch (error) {
    return { ...change, ...skippedFor(error) };
  }
}

function write(addition: Addition): Pick<Written, 'found' | 'requires'> & { folders: string[] } {
  if (!('key' in addition)) return { folders: writeInPlace(addition.path, addition.text, 0o644) };
  const { path, key, item, requires } = addition;
  const text = readExactly(path);
  const settings = parseSettings(path, text ?? '');
  const value = item ? withItem(listAt(settings, key), item, addition.value) : addition.value;
  const levels = key.filter((_, depth) => valueAt(settings, key.slice(0, depth + 1)) !== undefined).length;
  const whole = Object.entries(requires ?? {})
    .filter(([name]) => settings[name] === undefined)
    .reduce((edited, [name, wanted]) => withEntry(path, edited, [name], wanted), text ?? '');
  const folders = writeInPlace(path, withEntry(path, whole, key, value));
  return { found: text === undefined ? -1 : levels, requires: requires && Object.keys(requires), folders };
}

/** Removes an addition from the disk and the record, unless it was edited. No change when it was gone already. */
export function takeBack(written: Written, record: InstallRecord): Change[] {
  const { host, feature, path, key } = written;
  const change = { host, feature, path, key };
  try {
    const present = digestAt(written);
    if (present && present !== written.digest) return [{ ...change, action: 'skipped', reason: REASONS.edited }];
    if (present && key) removeEntry(written, key);
    else if (present) rmSync(path);
    record.written = record.written.filter((each) => each !== written);
    return present ? [{ ...change, action: 'removed' }] : [];
  } catch (error) {
    return [{ ...change, ...skippedFor(error) }];
  }
}

/** With it go the tables and the file that were made only to hold it. */
function removeEntry({ path, item, found = 0, requires = [] }: Written, key: string[]): void {
  const text = readExactly(path) ?? '';
  const settings = parseSettings(path, text);
  const left = item && withItem(listAt(settings, key), item);
  const rest = without(settings, key);
  const emptied = key.findIndex((_, depth) => depth >= found && valueAt(rest, key.slice(0, depth + 1)) === undefined);
  const edited =
    left && (left.length > 0 || found === key.length)
      ? withEntry(path, text, key, left)
      : withEntry(path, text, emptied < 0 ? key : key.slice(0, emptied + 1), undefined);
  const bare = requires.reduce((rest, name) => withEntry(path, rest, [name], undefined), edited);
  if (found < 0 && /^[\s{}]*$/.test(bare)) rmSync(followed(path));
  else writeInPlace(path, edited);
}
