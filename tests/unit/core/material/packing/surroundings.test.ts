import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pack } from '@adv-review/core/material/packing/index';
import { withSurroundings } from '@adv-review/core/material/packing/surroundings';
import { readTreeFile } from '@adv-review/core/material/tree/tree-file';
import { expect, onTestFinished, test } from 'vitest';
import { noise } from '../../secrets/dummies.ts';
import { expectReceiptsInPlace, numbered, readRows, targetOf } from './material.ts';

const token = `gh${'p'}_${noise(36)}`;

function treeOf(files, denied = []) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tree-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const root = join(folder, 'root');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return { root, denied, read: (path) => readTreeFile({ root, denied }, path) };
}

const editedAt = (lines, numbers) => ({
  path: 'a.ts',
  change: 'modified',
  hunks: numbers.map((at) => ({
    oldStart: at - 1,
    newStart: at - 1,
    lines: [` ${lines[at - 2]}`, '-old', `+${lines[at - 1]}`, ` ${lines[at]}`],
  })),
});

test('a tiny change gets some unchanged code, masked, with each line once and under its own number', async () => {
  const lines = numbered(5000).with(89, token);
  const target = targetOf([editedAt(lines, [100, 110])]);
  const [shard] = pack(target);
  const text = await withSurroundings(shard, target, treeOf({ 'a.ts': lines.join('\r\n') }));
  expectReceiptsInPlace(text, shard.receipts);
  const rows = readRows([text]).filter(({ number }) => number);
  expect(rows.map(({ number }) => number)).toEqual(numbered(133, (index) => index + 39));
  for (const { number, line } of rows) {
    const sign = number === 100 || number === 110 ? '+' : ' ';
    expect(line).toBe(sign + (number === 90 ? '[masked GitHub token]' : `line ${number}`));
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

test('nothing is added without a tree, from a denied file, or from one that no longer matches', async () => {
  const lines = numbered(50);
  const target = targetOf([editedAt(lines, [20])]);
  const [shard] = pack(target);
  const text = lines.join('\n');
  for (const tree of [null, treeOf({ 'a.ts': text }, ['a.ts']), treeOf({ 'a.ts': `new\n${text}` })]) {
    expect(await withSurroundings(shard, target, tree)).toBe(shard.text);
  }
});

test('the reader gives clean, masked text, and a file denied for its secret only when asked', async () => {
  const tree = treeOf({ 'é/wide.txt': Buffer.from('\ufeffa\r\nb', 'utf16le'), 'key.ts': token }, ['key.ts']);
  expect(await readTreeFile(tree, './é/wide.txt')).toBe('a\nb');
  expect(await readTreeFile(tree, 'key.ts')).toBeUndefined();
  expect(await readTreeFile(tree, 'key.ts', { evenIfMasked: true })).toBe('[masked GitHub token]');
});

test('the reader refuses links, ways out, secret, denied, binary and huge files', async () => {
  const refused = {
    '../out/a': 'a',
    '.env': 'a',
    'b/.git/config': 'a',
    'shut/a': 'a',
    nul: '\0',
    big: 'a'.repeat(3e6),
  };
  const tree = treeOf({ ...refused, 'b/fine': 'a' }, ['shut']);
  symlinkSync(join(tree.root, '../out'), join(tree.root, 'linked'), 'junction');
  symlinkSync(join(tree.root, '.env'), join(tree.root, 'link'));
  const others = ['linked/a', 'link', 'b/../.env', 'b', '', 'missing', 'a\0', join(tree.root, '../out/a')];
  for (const path of [...Object.keys(refused), ...others]) {
    expect(await readTreeFile(tree, path, { evenIfMasked: true }), path).toBeUndefined();
  }
  expect(await readTreeFile(tree, 'b/fine')).toBe('a');
});
