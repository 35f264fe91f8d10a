// Looks for masked values in a tree. `git grep` would hold each file whole, miss UTF-16, and fetch what a clone lacks.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { listLocalBlobs, streamBlobs } from '../../git/blobs.ts';
import type { Repository } from '../../git/git.ts';
import type { Context } from '../../model/context.ts';
import type { ReviewerView } from '../../model/target.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { unlessRefused } from '../../system/files.ts';
import { encodingOf, MAX_TEXT_BYTES, readPieces } from '../../system/text.ts';

/** The last line of a key can be so short that it turns up anywhere. */
const SHORTEST_KEY_LINE = 16;
/** A value is looked for by its end, which is its random part. */
const ENDING = 40;
const PIECES_AT_A_TIME = 500;

const linesOf = (value: string) =>
  value.includes('\n') ? value.split('\n').filter((line) => line.length >= SHORTEST_KEY_LINE) : [value];

/** Text is compared as bytes, with a character for each. */
const asBytes = (text: string) => Buffer.from(text).toString('latin1');

function patternFor(values: string[]): RegExp {
  const endings = new Set(values.flatMap(linesOf).map((line) => asBytes(line).slice(-ENDING)));
  return new RegExp([...endings].map((ending) => ending.replace(/[^\w\x80-\xff]/g, '\\$&')).join('|') || '(?!)');
}

/** Returns a function that takes a file's pieces in turn, and gives each as UTF-8, after the end of the one before. */
function readAsUtf8(): (piece: Buffer) => string {
  let wide: InstanceType<typeof TextDecoder> | null | undefined;
  let text = '';
  return (piece) => {
    if (wide === undefined) wide = encodingOf(piece) === 'utf-8' ? null : new TextDecoder(encodingOf(piece));
    text = text.slice(-ENDING) + (wide ? asBytes(wide.decode(piece, { stream: true })) : piece.toString('latin1'));
    return text;
  };
}

async function* blobsMatching(repository: Repository, treeish: string, pattern: RegExp) {
  const entries = await listLocalBlobs(repository, treeish);
  let index = 0;
  const ids = entries.map(({ id }) => id);
  for await (const blob of streamBlobs(repository, ids, MAX_TEXT_BYTES)) {
    const { path = '' } = entries[index++] ?? {};
    const text = blob ? readAsUtf8()(blob.bytes) : '';
    if (pattern.test(text)) yield { path, text };
  }
}

/** The files of the tree, ignored ones too, that hold any of the values. */
export async function filesHolding(
  values: string[],
  { root, tree }: Omit<ReviewerView, 'maskedFiles'>,
  context: Context,
) {
  if (!root || !tree || values.length === 0) return [];
  const pattern = patternFor(values);
  const paths: string[] = [];
  if (tree.kind === 'snapshot') {
    for await (const { path } of blobsMatching({ root, context }, tree.treeish, pattern)) paths.push(path);
    return paths;
  }
  let count = 0;
  for (const path of filesBelow(root, '')) {
    const read = readAsUtf8();
    for (const piece of readablePieces(join(root, path))) {
      if (++count % PIECES_AT_A_TIME === 0) await breathe();
      context.signal?.throwIfAborted();
      if (!pattern.test(read(piece))) continue;
      paths.push(path);
      break;
    }
  }
  return paths;
}

/** Those of the values that stand as credentials in a commit or tree too, and not by chance inside other text. */
export async function credentialsIn(repository: Repository, treeish: string, values: string[]): Promise<Set<string>> {
  const found = new Set<string>();
  if (values.length === 0) return found;
  for await (const { text } of blobsMatching(repository, treeish, patternFor(values))) {
    for (const { value } of (await maskSecrets(text)).found) for (const line of partsOf(value)) found.add(line);
  }
  return new Set(
    values.filter((value) => partsOf(value).length > 0 && partsOf(asBytes(value)).every((part) => found.has(part))),
  );
}

/** A `+` that begins a key's line may have been taken for a diff's. */
const partsOf = (value: string) => linesOf(value).map((line) => line.replace(/^\++/, ''));

function* filesBelow(root: string, folder: string): Generator<string> {
  for (const entry of typedEntries(join(root, folder))) {
    if (entry.isFile()) yield folder + entry.name;
    else if (entry.isDirectory() && entry.name !== '.git') yield* filesBelow(root, `${folder}${entry.name}/`);
  }
}

// What we cannot list or read, a reviewer cannot either.
export const typedEntries = (path: string) => unlessRefused(() => readdirSync(path, { withFileTypes: true })) ?? [];

function* readablePieces(path: string): Generator<Buffer> {
  try {
    yield* readPieces(path);
  } catch {}
}
