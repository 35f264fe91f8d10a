// What a model sends to the repository's tools, and as a patch or a proof.
import assert from 'node:assert/strict';
import { Refusal } from '@adv-review/core/repository/entries';
import { openRepository } from '@adv-review/core/repository/open';
import { readPattern } from '@adv-review/core/repository/tools/pattern';
import { applyHunks } from '@adv-review/core/workflows/apply/hunks';
import { resolveTarget } from '@adv-review/core/workflows/common/target';
import { claimSchema, type Evidence, judge } from '@adv-review/core/workflows/prove/judge';
import fc from 'fast-check';
import { createWorld } from '../../../support/index.ts';
import { finding } from '../../../unit/core/report/samples.ts';
import { noise } from '../../../unit/core/secrets/dummies.ts';
import { holds, soupOf, staysLinear } from '../check.ts';
import { oddValue, spoiled } from '../spoil.ts';

const secret = noise(36);
const world = await createWorld();
world.commit({ 'src/a.js': `export const token = '${['ghp', secret].join('_')}';\n` });
world.write({ 'src/b.js': 'export const b = 1;\n', '.env': `DOOR=${secret}\n`, '../outside.txt': secret });
const context = { env: world.env, cwd: world.project };
const { tools } = openRepository(await resolveTarget({}, context), context);

const PATHS = [
  ...'/.\\*:-\0 ',
  '..',
  '../',
  'src',
  'src/a.js',
  '.env',
  '.git',
  'outside.txt',
  ':(glob)',
  world.project,
];
const PATTERNS = [...'.*+?|^$()[]{}\\a-,1\n', '\\w', '\\b', '(?i)', '(?=', '(?<!', '[^', '[:alpha:]', '{2,}', 'token'];
const field = (usual: fc.Arbitrary<unknown>) => fc.oneof({ weight: 5, arbitrary: usual }, oddValue);
const FIELDS: Record<string, fc.Arbitrary<unknown>> = {
  path: soupOf(PATHS, 3),
  pattern: soupOf(PATTERNS, 6),
  at: fc.constantFrom('reviewed', 'base'),
};
for (const { name, input, call } of tools) {
  const fields = Object.keys(input.shape).map((key) => [key, field(FIELDS[key] ?? fc.constantFrom(1, '2', null))]);
  await holds(
    `${name} answers any arguments in words of its own, and with no secret`,
    field(fc.record(Object.fromEntries(fields))),
    async (given) => {
      const { text } = await call(given, new AbortController().signal);
      assert(!text.includes(secret) && !text.startsWith('That failed'), text);
    },
    0.03,
  );
}
world.close();

await holds(
  "a pattern finds what JavaScript's would, or is refused",
  fc.tuple(soupOf(PATTERNS, 6), soupOf([...'a1-, ', 'token'], 6)),
  ([pattern, line]) => {
    fc.pre(!/\(\?i\)|\[:/.test(pattern) && /^[ -~]*$/.test(line));
    try {
      assert.deepEqual(readPattern(pattern).findIn([line], false), [line.search(pattern)]);
    } catch (error) {
      assert(error instanceof Refusal, error as Error);
    }
  },
  0.2,
);

const ROWS = ['a\n', 'b\n', '\n', ' ', '[masked x]', '\r\n'];
await staysLinear('placing a hunk', ROWS, (text) =>
  applyHunks(text, { hunks: [{ oldStart: 1, newStart: 1, lines: [' a', ' a', '-b', '+c'] }] }),
);

const run = fc.record({
  command: fc.constantFrom('test', 'true'),
  files: fc.subarray(['src/a.js', 'tests/new.js'].map((path) => ({ path, content: '' }))),
  isAtBase: fc.boolean(),
  ending: fc.constantFrom(0, 1).map((exitCode) => ({ kind: 'exited' as const, exitCode, output: '' })),
});
const CLAIM = { id: 'f', outcome: 'reproduced', run: 1, fixedRun: 2, file: 'src/a.js', quote: 'x', reason: 'So.' };
const claim = fc.oneof(spoiled(CLAIM), spoiled({ ...CLAIM, outcome: 'refuted' }));
await holds(
  'no claim is more than its runs have shown',
  fc.tuple(claim, fc.array(run, { maxLength: 3 })),
  async ([text, runs]) => {
    const { data } = claimSchema.safeParse(JSON.parse(text));
    if (!data) return;
    const evidence: Evidence = {
      runs,
      existing: async () => new Set(['src/a.js']),
      runAtBase: async () => undefined,
      isQuoted: async () => false,
    };
    const { outcome, command } = await judge(data, finding(), evidence);
    const endings = (isOnThisCode: boolean) =>
      runs
        .filter((each) => each.command === command)
        .filter(({ isAtBase, files }) => isOnThisCode === (!isAtBase && files[0]?.path !== 'src/a.js'))
        .map(({ ending }) => ending.exitCode);
    if (outcome === 'reproduced') assert(endings(true).includes(1) && endings(false).includes(0));
    if (outcome === 'refuted') assert(endings(true).includes(0));
  },
);
