// Whether a credential was there before a change. `git grep` would miss UTF-16, and fetch what a clone lacks.
import { listLocalBlobs, streamBlobs } from '../../git/blobs.ts';
import type { Repository } from '../../git/git.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { decodeBytes, encodingOf, MAX_TEXT_BYTES } from '../../system/text.ts';

/** The last line of a key can be so short that it turns up anywhere. */
const SHORTEST_KEY_LINE = 16;
/** A value is looked for by its end, which is its random part. */
const ENDING = 40;

const linesOf = (value: string) =>
  value.includes('\n') ? value.split('\n').filter((line) => line.length >= SHORTEST_KEY_LINE) : [value];

/** Text is compared as bytes, with a character for each. */
const asBytes = (text: string) => Buffer.from(text).toString('latin1');

function patternFor(values: string[]): RegExp {
  const endings = new Set(values.flatMap(linesOf).map((line) => asBytes(line).slice(-ENDING)));
  return new RegExp([...endings].map((ending) => ending.replace(/[^\w\x80-\xff]/g, '\\$&')).join('|') || '(?!)');
}

async function* textsMatching(repository: Repository, treeish: string, pattern: RegExp) {
  const ids = (await listLocalBlobs(repository, treeish)).map(({ id }) => id);
  for await (const blob of streamBlobs(repository, ids, MAX_TEXT_BYTES)) {
    if (!blob) continue;
    const text = encodingOf(blob.bytes) === 'utf-8' ? blob.bytes.toString('latin1') : asBytes(decodeBytes(blob.bytes));
    if (pattern.test(text)) yield text;
  }
}

/** Those of the values that stand as credentials in a commit or tree too, and not by chance inside other text. */
export async function credentialsIn(repository: Repository, treeish: string, values: string[]): Promise<Set<string>> {
  const found = new Set<string>();
  if (values.length === 0) return found;
  for await (const text of textsMatching(repository, treeish, patternFor(values))) {
    for (const { value } of (await maskSecrets(text)).found) for (const line of partsOf(value)) found.add(line);
  }
  return new Set(
    values.filter((value) => partsOf(value).length > 0 && partsOf(asBytes(value)).every((part) => found.has(part))),
  );
}

/** A `+` that begins a key's line may have been taken for a diff's. */
const partsOf = (value: string) => linesOf(value).map((line) => line.replace(/^\++/, ''));
