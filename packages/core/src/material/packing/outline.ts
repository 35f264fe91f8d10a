import type { Skipped } from '../../model/result.ts';
import type { TargetFile } from '../../model/target.ts';
import { plural } from '../../system/units.ts';
import { quote } from './pieces.ts';

const MAX_BYTES = 4000;
const SKIPPED_BYTES = 1200;
const DEEPEST_FOLDER = 4;

/** Names only, with no sizes: an edit to one file must not change the text of every part. */
export function outlineOf(files: TargetFile[], skipped: Skipped[]): string {
  const notShown = list(
    '=== changed too, but left out of this review\n',
    skipped.map(({ path, reason }) => ({ path, note: () => quote(reason.replace(/ \([\d.]+ .B\)$/, '')) })),
    SKIPPED_BYTES,
  );
  const everything = list(
    '=== outline of the whole change; what does not follow is reviewed separately\n',
    files.map(({ path, change }) => ({ path, note: () => change })),
    MAX_BYTES - Buffer.byteLength(notShown),
  );
  return everything + notShown;
}

/** The files if they fit; otherwise their folders, as deep as fits; otherwise as many top folders as fit. */
function list(title: string, entries: { path: string; note: () => string }[], budget: number): string {
  if (entries.length === 0) return '';
  const more = '(and more)\n';
  const room = budget - title.length - more.length;
  let attempt = fit(entries, ({ path, note }) => `${quote(path)} ${note()}\n`, room);
  for (let depth = DEEPEST_FOLDER; depth > 0 && !attempt.isComplete; depth--) {
    const counts = new Map<string, number>();
    for (const { path } of entries) {
      const folder = folderOf(path, depth);
      counts.set(folder, (counts.get(folder) ?? 0) + 1);
    }
    attempt = fit(counts, ([folder, count]) => `${quote(folder)} ${plural(count, 'file')}\n`, room);
  }
  return title + attempt.text + (attempt.isComplete ? '' : more);
}

function folderOf(path: string, depth: number): string {
  let end = 0;
  for (let level = 0; level < depth; level++) end = path.indexOf('/', end) + 1 || end;
  return path.slice(0, end) || './';
}

function fit<T>(items: Iterable<T>, print: (item: T) => string, room: number) {
  let text = '';
  let bytes = 0;
  for (const item of items) {
    const line = print(item);
    bytes += Buffer.byteLength(line);
    if (bytes > room) return { text, isComplete: false };
    text += line;
  }
  return { text, isComplete: true };
}
