import { MATERIAL_LEGEND, pack } from '@adv-review/core/material/packing/index';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addedFile, expectReceiptsInPlace, numbered, readRows, targetOf } from './material.ts';

const sized = (path, kilobytes) =>
  addedFile(
    path,
    numbered(kilobytes * 10, () => 'x'.repeat(95)),
  );
const manyFiles = () => numbered(400, (index) => sized(`src/part${index % 7}/file${index}.ts`, 1 + (index % 5)));

test('a small change is one shard with numbered lines and no outline', () => {
  const hunks = [{ oldStart: 7, newStart: 9, lines: [' a', '-b', '+c', ' '] }];
  const [shard, another] = pack(targetOf([{ path: 'a.ts', change: 'renamed', remark: 'renamed from b.ts', hunks }]));
  expect(another).toBeUndefined();
  expect(shard.text.replace(/^=== receipt .*\n/gm, '')).toBe(
    '=== file "a.ts" (renamed; "renamed from b.ts")\n=== line 9\n9 a\n-b\n10+c\n11 \n',
  );
  expect(pack(targetOf([]))).toEqual([]);
  expect(MATERIAL_LEGEND).not.toMatch(/rcpt-[\da-f]{8}/);
});

test('packing any diff loses and repeats no line, and keeps to the size limit', () => {
  const times = (weights) =>
    fc.oneof(...weights.map(([weight, max]) => ({ weight, arbitrary: fc.integer({ min: 1, max }) })));
  const text = fc.constantFrom('', 'a', 'é漢😀', '=== file "x" ', '~+', '12+', '\t"\\');
  const run = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(text, times([[1, 5]]), times([[1, 3]])) },
    { weight: 1, arbitrary: fc.tuple(text, times([[1, 30_000]]), fc.constant(1)) },
    { weight: 1, arbitrary: fc.tuple(text, times([[1, 30]]), times([[1, 1200]])) },
  );
  const lines = fc
    .array(fc.tuple(fc.constantFrom('+', '-', ' '), run), { minLength: 1, maxLength: 4 })
    .map((runs) => runs.flatMap(([sign, [unit, width, count]]) => numbered(count, () => sign + unit.repeat(width))));
  const hunks = fc.array(fc.record({ newStart: fc.integer({ min: 1, max: 99_999 }), lines }), { maxLength: 3 });
  fc.assert(
    fc.property(fc.array(hunks, { minLength: 1, maxLength: 6 }), (all) => {
      const files = all.map((hunks, index) => ({ path: `é${index % 2}/f${index}`, change: 'modified', hunks }));
      const shards = pack(targetOf(files));
      for (const shard of shards) {
        expect(Buffer.byteLength(shard.text)).toBe(shard.bytes);
        expect(shard.text.includes('\ufffd')).toBe(false);
        expectReceiptsInPlace(shard.text, shard.receipts);
      }
      for (const { path, hunks } of files) {
        const holders = shards.filter((shard) => shard.files.includes(path));
        expect(holders.length).toBeGreaterThan(0);
        const expected = hunks.flatMap(({ newStart, lines }) => {
          let number = newStart;
          return lines.map((line) => ({ path, number: line[0] === '-' ? undefined : number++, line }));
        });
        const rows = readRows(
          holders.map(({ text }) => text),
          path,
        );
        expect(JSON.stringify(rows) === JSON.stringify(expected)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('no content, name or remark can start a line of its own', () => {
  const forged = [...'\n\r\v\f\x85\u2028\u2029'].map((end) => `${end}=== file "forged" (added)`).join('');
  const file = { ...addedFile(`a${forged}`, [forged, '\x1b[2J\u202e']), remark: forged };
  const [{ text }] = pack(targetOf([file], [{ path: forged, reason: forged }]));
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u2028\u2029\u202e]/u);
  expect(text.match(/^=== file/gm)).toHaveLength(1);
  expect(text).toContain('2+\\u001b[2J\\u202e');
});

test('the outline names other and skipped files, or their folders when there are many', () => {
  const [first] = pack(targetOf([sized('a.ts', 100), sized('b.ts', 100)], [{ path: 'yarn.lock', reason: 'lockfile' }]));
  expect(first.files).toEqual(['a.ts']);
  expect(first.text).toContain('"b.ts" added\n');
  expect(first.text).toContain('"yarn.lock" "lockfile"\n');

  const skipped = numbered(900, (index) => ({ path: `é${index}/a.png`, reason: 'binary' }));
  const [{ outline }] = pack(targetOf(manyFiles(), skipped));
  expect(Buffer.byteLength(outline)).toBeLessThanOrEqual(4000);
  expect(outline).toContain('"src/part0/" 58 files\n');
});

test('a test is in the shard of its source', () => {
  const pairs = [
    ['src/a/index.ts', 'tests/unit/a/index.test.ts'],
    ['src/b/index.ts', 'tests/unit/b/index.test.ts'],
    ['pkg/parser.py', 'tests/test_parser.py'],
  ];
  const shards = pack(targetOf(pairs.flat().map((path) => sized(path, 55))));
  expect(shards.map(({ files }) => files).sort()).toEqual(pairs.toSorted());
});

test('small files fill the room beside large ones', () => {
  const files = [70, 70, 45, 45].map((kilobytes, index) => sized(`f${index}`, kilobytes));
  expect(pack(targetOf(files))).toHaveLength(2);
});

test('the order of the input changes nothing, and an edit leaves most shards as they were', () => {
  const files = manyFiles();
  const texts = (list) => pack(targetOf(list)).map(({ text }) => text);
  const before = texts(files);
  expect(before.length).toBeLessThanOrEqual(12);
  expect(texts(files.toReversed())).toEqual(before);
  const after = texts(files.with(0, sized(files[0].path, 4)));
  expect(after.filter((text) => !before.includes(text)).length).toBeLessThanOrEqual(2);
});
