import { join } from 'node:path';
import type { Context } from '../context.ts';
import type { Claim } from '../result.ts';
import { decodeBytes, MAX_TEXT_BYTES } from '../text.ts';
import { readBlobs } from './blobs.ts';
import { gitFields, type Repository } from './git.ts';
import { readFromDisk } from './sides.ts';
import type { Place } from './types.ts';

/** The last line of a key can be so short that it turns up anywhere. */
const SHORTEST_KEY_LINE = 16;

/** `maskedLine` is the line as the reviewer sees it. */
export function credentialClaim(kind: string, file: string | null, line: number, maskedLine: string): Claim {
  const from = Math.max(0, maskedLine.indexOf('[masked') - 120);
  return {
    severity: 'P1',
    title: `Credential in plain text: ${kind}`,
    file,
    line,
    quote: maskedLine.slice(from, from + 240).trim(),
    problem: `This line holds what looks like a live credential (${kind}). It was masked before the review.`,
    impact: 'Whoever can read this text, or its history, can use the credential.',
    recommendation: 'Read it from the environment or a secret store. If it was ever shared or pushed, revoke it.',
    confidence: 'high',
  };
}

/** The files of the tree, ignored ones too, that hold any of the values. These go to git by stdin. */
export async function filesHolding(values: string[], { root, tree }: Omit<Place, 'maskedFiles'>, context: Context) {
  const needles = values.flatMap((value) =>
    value.includes('\n') ? value.split('\n').filter((line) => line.length >= SHORTEST_KEY_LINE) : [value],
  );
  if (!root || !tree || needles.length === 0) return [];
  const where = tree.kind === 'live' ? ['--no-index', '--no-exclude-standard'] : [tree.treeish, '--'];
  const repository: Repository = { root, context, config: [['submodule.recurse', 'false']] };
  const grep = (input: string | Buffer) =>
    gitFields(repository, ['grep', '-l', '-z', '-F', '--no-color', '--no-textconv', '-f', '-', ...where], {
      input,
      accept: [1],
    });
  const read = async (names: string[], maxBytes: number) =>
    tree.kind === 'live'
      ? names.map((name) => readFromDisk(join(root, name), maxBytes))
      : readBlobs(repository, names, maxBytes);
  // Git cannot search for the NULs of UTF-16, so those files are found by their BOM and searched here.
  const [paths, marked] = await Promise.all([
    grep(`${[...new Set(needles)].join('\n')}\n`),
    grep(Buffer.from('fffe0afeff0a', 'hex')),
  ]);
  const starts = await read(marked, 2);
  const wide = marked.filter((_, index) => /^(fffe|feff)$/.test(starts[index]?.bytes.toString('hex') ?? ''));
  for (const [index, file] of (await read(wide, MAX_TEXT_BYTES)).entries()) {
    const text = file ? decodeBytes(file.bytes) : '';
    if (needles.some((needle) => text.includes(needle))) paths.push(wide[index] ?? '');
  }
  return tree.kind === 'live' ? paths : paths.map((path) => path.slice(tree.treeish.length + 1));
}
