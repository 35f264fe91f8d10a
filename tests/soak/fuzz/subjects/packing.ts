import assert from 'node:assert/strict';
import { pack } from '@adv-review/core/material/packing/index';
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

const fileOf = (text: string) => addedFile('a', text.split('\n'));
const LINES = [...PIECES, '\n', 'a\n', 'b\n', '\x1b'];
await staysLinear('packing', LINES, (text) => pack(targetOf([fileOf(text)])).map((shard) => shard.text));
