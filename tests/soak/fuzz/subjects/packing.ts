import assert from 'node:assert/strict';
import { deltaOf } from '@adv-review/core/material/packing/delta';
import { pack } from '@adv-review/core/material/packing/index';
import { diffLines } from '@adv-review/core/material/packing/line-diff';
import fc from 'fast-check';
import { addedFile, numbered, readRows, targetOf } from '../../../unit/core/material/packing/material.ts';
import { holds, staysLinear } from '../check.ts';

const PIECES = ['', 'a', 'é漢😀', '=== file "x" ', '~+', '12+', '\t"\\', '}', '/', '.', 'test'];
const run = fc.tuple(
  fc.constantFrom(...PIECES),
  fc.constantFrom(1, 3, 40, 1999, 20_000),
  fc.integer({ min: 1, max: 900 }),
);
const content = fc
  .array(run, { minLength: 1, maxLength: 4 })
  .map((runs) => runs.flatMap(([unit, width, count]) => numbered(width > 40 ? 1 : count, () => unit.repeat(width))));

await holds(
  'each line is in exactly one part, and no part is too large',
  fc.array(content, { minLength: 1, maxLength: 6 }),
  (all) => {
    const files = all.map((lines, at) => addedFile(`d${at % 2}/f${at}`, lines));
    const shards = pack(targetOf(files));
    for (const { text, bytes } of shards) assert(Buffer.byteLength(text) === bytes && bytes <= 120_000);
    for (const { path, hunks } of files) {
      const rows = readRows(
        shards.filter((shard) => shard.files.includes(path)).map(({ text }) => text),
        path,
      );
      assert(rows.map(({ line }) => line).join('\n') === hunks[0].lines.join('\n'));
    }
  },
  0.05,
);

const edits = fc.array(
  fc.tuple(fc.nat(60), fc.nat(4), fc.array(fc.constantFrom('x', 'y', '', '}'), { maxLength: 4 })),
  { maxLength: 5 },
);
const edited = (lines: string[], steps: [number, number, string[]][]) =>
  steps.reduce((code, [at, count, added]) => code.toSpliced(at, count, ...added), lines);
const base = numbered(60, (at) => ['', '}'][at % 4] ?? `line ${at}`);
const changeTo = (code: string[]) =>
  [{ path: 'a', change: 'modified' as const, hunks: diffLines(base, code, 1, 1) }].filter(
    ({ hunks }) => hunks.length > 0,
  );

await holds("undoing a delta gives the last round's code", fc.tuple(edits, edits, edits), ([shared, dropped, fix]) => {
  const [then = [], now = []] = [dropped, fix].map((steps) => edited(edited(base, shared), steps));
  const code = [...now];
  for (const { newStart, lines } of (deltaOf(changeTo(then), changeTo(now))[0]?.hunks ?? []).toReversed()) {
    const side = (other: string) => lines.filter((line) => line[0] !== other).map((line) => line.slice(1));
    assert.deepEqual(code.splice(newStart - 1, side('-').length, ...side('+')), side('-'));
  }
  assert.deepEqual(code, then);
});

const fileOf = (text: string) => addedFile('a', text.split('\n'));
const LINES = [...PIECES, '\n', 'a\n', 'b\n', '\x1b'];
await staysLinear('packing', LINES, (text) => pack(targetOf([fileOf(text)])).map((shard) => shard.text));
await staysLinear('a delta', LINES, (text) =>
  deltaOf([fileOf(text)], [fileOf(`b\n${text.slice(text.length >> 1)}\nc`)]),
);
