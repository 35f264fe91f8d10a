import { judge } from '@adv-review/core/workflows/prove/judge';
import { expect, test } from 'vitest';

const exits = (exitCode) => ({ kind: 'exited', exitCode, output: 'out' });
const file = (path, more = {}) => ({ path, content: 'x', ...more });
const run = (exitCode, more = [], rest = {}) => ({
  command: 'node t.js',
  files: [file('t.js'), ...more],
  isAtBase: false,
  ending: exits(exitCode),
  ...rest,
});
const FIX = file('src/a.js', { old: 'y' });
const STOPPED = { ending: { kind: 'stopped', why: 'time', output: '' } };

async function outcomeOf(claim, runs, atBase = exits(1)) {
  const evidence = {
    runs,
    existing: async () => new Set(['src/a.js', 'tests/old.js']),
    runAtBase: async () => atBase,
    isQuoted: async (quote) => quote === 'if (!items.length) return 0;',
  };
  const { outcome, regression } = await judge({ reason: 'Why.', ...claim }, { file: 'src/a.js' }, evidence);
  return regression ? 'regression' : outcome;
}

test.each([
  ['fails here and passes on the base', [run(1)], exits(0), 'regression'],
  ['was seen to pass on the base', [run(1), run(0, [], { isAtBase: true })], undefined, 'regression'],
  ['passes with a fix', [run(1), run(0, [FIX])], undefined, 'reproduced'],
  ['passes with a fix that needs a new file', [run(1), run(0, [FIX, file('src/b.js')])], undefined, 'reproduced'],
  ['passes', [run(0), run(0, [FIX])], exits(0), 'unproven'],
  ['could never pass', [run(1), run(1, [FIX])], undefined, 'unproven'],
  ['was never run', [], exits(0), 'unproven'],
  ['was stopped at a limit', [run(1, [], STOPPED)], exits(0), 'unproven'],
  ['fails only on the base', [run(1, [], { isAtBase: true })], exits(0), 'unproven'],
  ['breaks the code itself', [run(1, [file('./src/a.js')])], exits(0), 'unproven'],
  ['meets a broken sandbox on the base', [run(1)], { kind: 'broken', problem: 'No.' }, 'unproven'],
  ['passes when it is run again', [run(1), run(0)], undefined, 'unproven'],
  ['passes under another command', [run(1), run(0, [FIX], { command: 'true' })], undefined, 'unproven'],
  [
    'passes when it is rewritten',
    [run(1), run(0, [], { files: [file('t.js', { content: '' }), FIX] })],
    undefined,
    'unproven',
  ],
  ['passes when it is edited', [run(1), run(0, [FIX, file('t.js', { old: 'x' })])], undefined, 'unproven'],
  ['passes when a test of the project is edited', [run(1), run(0, [FIX, file('tests/old.js')])], undefined, 'unproven'],
  ['passes when a flag file is there', [run(1), run(0, [file('flag')])], undefined, 'unproven'],
  ['passes on the base with a fix', [run(1), run(0, [FIX], { isAtBase: true })], undefined, 'unproven'],
])('a test that %s', async (_, runs, atBase, outcome) => {
  expect(await outcomeOf({ outcome: 'reproduced', run: 1, fixedRun: 2 }, runs, atBase)).toBe(outcome);
});

test.each([
  ['a passing run', { run: 1 }, [run(0)], 'refuted'],
  ['a quote that is there', { quote: 'if (!items.length) return 0;' }, [], 'refuted'],
  ['a quote in the reason', { reason: 'See `if (!items.length) return 0;` above.' }, [], 'refuted'],
  ['a quote that is not there', { quote: 'if (empty) return;' }, [], 'unproven'],
  ['a failing run', { run: 1 }, [run(1)], 'unproven'],
  ['a run that passes with a fix', { run: 1 }, [run(0, [FIX])], 'unproven'],
  ['no reason', { run: 1, reason: ' ' }, [run(0)], 'unproven'],
])('a refutation with %s', async (_, claim, runs, outcome) => {
  expect(await outcomeOf({ outcome: 'refuted', ...claim }, runs)).toBe(outcome);
});
