import { pack } from '@adv-review/core/material/packing/index';
import { withSurroundings } from '@adv-review/core/material/packing/surroundings';
import { expect, test } from 'vitest';
import { expectReceiptsInPlace, numbered, readRows, targetOf } from './material.ts';

const treeOf = (files) => ({ root: '', read: async (path) => files[path], lacks: async (path) => !files[path] });

const editedAt = (lines, numbers) => ({
  path: 'a.ts',
  change: 'modified',
  hunks: numbers.map((at) => ({
    oldStart: at - 1,
    newStart: at - 1,
    lines: [` ${lines[at - 2]}`, '-old', `+${lines[at - 1]}`, ` ${lines[at]}`],
  })),
});

test('a tiny change gets some unchanged code, with each line once and under its own number', async () => {
  const lines = numbered(5000);
  const target = targetOf([editedAt(lines, [100, 110])]);
  const [shard] = pack(target);
  const text = await withSurroundings(shard, target, treeOf({ 'a.ts': lines.join('\n') }));
  expectReceiptsInPlace(text, shard.receipts);
  const rows = readRows([text]).filter(({ number }) => number);
  expect(rows.map(({ number }) => number)).toEqual(numbered(133, (index) => index + 39));
  for (const { number, line } of rows) {
    const sign = number === 100 || number === 110 ? '+' : ' ';
    expect(line).toBe(`${sign}line ${number}`);
  }
});

test('a file in several shards repeats no changed line, within the size limit', async () => {
  const lines = numbered(9000, (index) => `${index} ${'é'.repeat(30)}`);
  const target = targetOf([
    editedAt(
      lines,
      numbered(700, (index) => 5 + index * 12),
    ),
  ]);
  const tree = treeOf({ 'a.ts': lines.join('\n') });
  const shards = pack(target);
  const texts = await Promise.all(shards.map((shard) => withSurroundings(shard, target, tree)));
  for (const [index, text] of texts.entries()) expectReceiptsInPlace(text, shards[index].receipts);
  expect(texts.at(-1).length).toBeGreaterThan(shards.at(-1).text.length);
  const changed = readRows(texts).filter(({ number }) => number % 12 === 5 && number < 8400);
  expect(changed.map(({ line }) => line[0])).toEqual(numbered(700, () => '+'));
});

test('nothing is added without a tree, from a closed file, or from one that no longer matches', async () => {
  const lines = numbered(50);
  const target = targetOf([editedAt(lines, [20])]);
  const [shard] = pack(target);
  const text = lines.join('\n');
  for (const tree of [null, treeOf({}), treeOf({ 'a.ts': `new\n${text}` })]) {
    expect(await withSurroundings(shard, target, tree)).toBe(shard.text);
  }
});
