import { ground } from '@adv-review/core/findings/ground';
import { printHunk, toPrintedHunk } from '@adv-review/core/material/packing/pieces';
import { openRepository } from '@adv-review/core/repository/open';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { project } from '../material/target/setup.ts';
import { claim, SEEDED } from './make.ts';

const hunk = [
  ' function total(items) {',
  '-  assertNotEmpty(items);',
  '+  let sum = initialAmount;',
  '+  for (const item of items) {',
  "+    if (item.kind === 'gift') return null;",
  '+    sum += item.price * item.count;',
  '+  }',
  '+  if (!sum) return null;',
  '   return sum;',
  ' }',
];
const above = ['const RATE = loadTaxRate();', ...Array(8).fill('')];
const after = hunk.filter((line) => line[0] !== '-').map((line) => line.slice(1));
const world = await project({
  'src/cart.ts': [...above, ...after].join('\r\n'),
  'src/caller.ts': 'import x from "y";\ncharge(total(basket));\n',
  '../outside.txt': 'a line outside the tree\n',
});
const root = world.project;

const file = (path, lines, start = 1) => ({
  path,
  change: 'modified',
  hunks: [{ oldStart: start, newStart: start, lines }],
});
const target = {
  root,
  files: [
    file('src/cart.ts', hunk, 10),
    file('b/plan.md', [
      '+We will move every',
      '+order in one night.',
      '+先删除旧的数据列',
      '+isAdmin = "user\u202e" + role',
    ]),
    {
      path: 'gone.ts',
      change: 'deleted',
      hunks: [{ oldStart: 1, newStart: 0, lines: ['-// old', '-export const limit = 5;'] }],
    },
  ],
};
const treeWithout = (closedFiles) => openRepository({ root, tree: { kind: 'live' }, closedFiles }, world.context());
const tree = treeWithout([]);
const teller = { origin: 'external-only', reviewer: 'codex', seed: 'run' };
const SUM = 'sum += item.price * item.count;';
const check = async (fields) => (await ground([claim({ file: 'src/cart.ts', ...fields })], target, tree, teller))[0];

it.each([
  ['as it stands', 14, SUM],
  ['with other spacing', 14, 'sum+=item.price*item.count'],
  ['with other quotation marks', 13, 'item.kind === "gift"'],
  ['with its gutter', 14, `14+    ${SUM}\n15+  }`],
  ['as grep prints it', 14, `14: ${SUM}`],
  ['with both sides of the diff', 11, '-  assertNotEmpty(items);\n11+  let sum = initialAmount;'],
  ['over a removed line', 10, 'function total(items) {\n  let sum = initialAmount;'],
  ['with elisions', 12, 'for (const item ... {\n  // ...\n  return sum;'],
  ['that begins above the cited line', 14, `for (const item of items) {\n…\n${SUM}`],
  ['in a fence', 14, `\`\`\`ts\n${SUM}\n\`\`\``],
  ['that was removed, by the line before', 10, 'assertNotEmpty(items);'],
  ['that was removed, by the line after', 11, 'assertNotEmpty(items);'],
  ['that is common, on its line', 16, 'return null;'],
  ['outside the hunks', 1, 'const RATE = loadTaxRate();'],
])('verifies a quote %s', async (_, line, quote) => {
  expect(await check({ line, quote })).toMatchObject({ evidence: 'verified', file: 'src/cart.ts', line, quote });
});

it.each([
  ['src/caller.ts', 2, 'charge(total(basket))'],
  ['b/plan.md', 1, 'move every order in one night'],
  ['b/plan.md', 3, '删除旧的数据'],
  ['b/plan.md', 4, '"user\\u202e" + role'],
  ['gone.ts', 2, 'export const limit = 5;'],
])('verifies %s:%i', async (path, line, quote) => {
  expect(await check({ file: path, line, quote })).toMatchObject({ evidence: 'verified', file: path, line });
});

it.each([
  'a/src/cart.ts',
  './src/cart.ts',
  'src\\cart.ts',
  'cart.ts',
  world.path('src/cart.ts'),
  '/other/checkout/src/cart.ts',
])('knows which file %s is', async (path) => {
  expect(await check({ file: path, line: 14, quote: SUM })).toMatchObject({
    evidence: 'verified',
    file: 'src/cart.ts',
  });
});

it.each([
  [{ line: 9999, quote: SUM }, 14],
  [{ line: 17, quote: 'return null;' }, 16],
  [{ line: 12, quote: 'return null;' }, 13],
  [{ line: 40, quote: 'assertNotEmpty(items);' }, 11],
  [{ line: 14, quote: 'loadTaxRate()' }, 1],
  [{ file: 'src/caller.ts', line: 14, quote: SUM }, 14],
  [{ file: 'missing.ts', line: 1, quote: SUM }, 14],
])('moves %j to where the quote is', async (fields, line) => {
  expect(await check(fields)).toMatchObject({ evidence: 'relocated', file: 'src/cart.ts', line });
});

it('fills in a place that was not given', async () => {
  expect(await check({ file: null, quote: SUM })).toMatchObject({
    evidence: 'verified',
    file: 'src/cart.ts',
    line: 14,
  });
});

it.each([
  { line: 14, quote: 'sum -= item.discount;' },
  { line: 14, quote: `${SUM}\nlaunchRockets();` },
  { line: 14, quote: `return sum;\n${SUM}` },
  { line: 14, quote: '' },
  { line: 15, quote: '}' },
  { line: 9999, quote: '' },
  { line: 9999, quote: 'return null;' },
  { file: 'missing.ts', line: 1, quote: 'return sum;' },
  { file: '../outside.txt', line: 1, quote: 'a line outside the tree' },
])('keeps %j as cited, unverified', async (fields) => {
  expect(await check(fields)).toMatchObject({ ...fields, evidence: 'unverified', state: 'new' });
});

it('frames the cited line with the code that is really there', async () => {
  const frame = { start: 10, lines: after.slice(0, 4) };
  expect((await check({ line: 11, quote: 'let sum = initialAmount;' })).frame).toEqual(frame);
  expect((await check({ line: 11, quote: 'invented()' })).frame).toEqual(frame);
  expect((await check({ line: 9999, quote: 'invented()' })).frame).toBeUndefined();
  expect((await check({ line: 10, quote: 'assertNotEmpty(items);' })).frame).toBeUndefined();
});

it('takes the nearest of thousands of occurrences, without a tree', async () => {
  const lines = Array.from({ length: 9000 }, (_, index) => (index % 10 === 0 ? '+await saveRecord(row);' : '+next();'));
  const cited = claim({ file: 'big.ts', line: 8004, quote: 'await saveRecord(row);' });
  const [found] = await ground([cited], { root: null, files: [file('big.ts', lines)] }, null, teller);
  expect(found).toMatchObject({ evidence: 'relocated', line: 8001 });
});

it('trusts a local finding, whose quote is masked', async () => {
  const [found] = await ground([claim({ file: 'src/cart.ts', line: 11, quote: '[masked]' })], target, tree, {
    ...teller,
    origin: 'local',
  });
  expect(found).toMatchObject({ evidence: 'verified', origin: 'local', line: 11 });
});

it('gives ids that repeat for one run and differ for twins, other runs and other reviewers', async () => {
  const idsOf = async (change) =>
    (await ground([claim(), claim()], target, null, { ...teller, ...change })).map(({ id }) => id);
  const all = (
    await Promise.all([{}, { seed: 'next' }, { reviewer: 'pi' }, { origin: 'host-only' }].map(idsOf))
  ).flat();
  expect(new Set(all).size).toBe(8);
  expect(await idsOf({})).toEqual(all.slice(0, 2));
  for (const id of all) expect(id).toMatch(/^f[a-z\d]{7}$/);
});

it('verifies any rows copied from the material, gutter and all', async () => {
  const text = fc.string({ unit: fc.oneof(fc.constantFrom(...'ab12 .+-~:#"\\\t\u001b\u202eé中'), fc.constant('...')) });
  const line = fc.tuple(fc.constantFrom('+', '-', ' '), text).map(([mark, rest]) => mark + rest);
  await fc.assert(
    fc.asyncProperty(fc.array(line), text, fc.array(line), async (above, rest, below) => {
      const lines = [...above, `+${rest} cited`, ...below];
      const quote = printHunk(toPrintedHunk({ newStart: 98, lines }));
      const cited = claim({ file: 'a.ts', line: 98 + above.filter((row) => row[0] !== '-').length, quote });
      const [found] = await ground([cited], { root: null, files: [file('a.ts', lines, 98)] }, null, teller);
      expect(found).toMatchObject({ evidence: 'verified', line: cited.line });
    }),
    SEEDED,
  );
});

it('shows no frame from a closed file that is not under review', async () => {
  const cited = claim({ file: 'src/caller.ts', line: 2, quote: 'charge(total(basket));' });
  const teller = { origin: 'external-only', reviewer: 'codex', seed: '' };
  const [found] = await ground([cited], target, treeWithout(['src/caller.ts']), teller);
  expect([found.evidence, found.frame]).toEqual(['unverified', undefined]);
});
