import { deltaOf } from '@adv-review/core/material/packing/delta';
import { pack } from '@adv-review/core/material/packing/index';
import { diffLines } from '@adv-review/core/material/packing/line-diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addedFile, numbered, targetOf } from './material.ts';

function change(base, code) {
  const hunks = diffLines(base, code, 1, 1);
  return hunks.length > 0 ? [{ path: 'a.ts', change: 'modified', hunks }] : [];
}
const edits = (files) =>
  files.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== ' ')));
const base = numbered(60);

/** Turns today's code back into the last round's, checking each line number on the way. */
function undo(delta, code) {
  const result = [...code];
  for (const { newStart, lines } of (delta[0]?.hunks ?? []).toReversed()) {
    const side = (other) => lines.filter((line) => line[0] !== other).map((line) => line.slice(1));
    expect(result.splice(newStart - 1, side('-').length, ...side('+'))).toEqual(side('-'));
  }
  return result;
}

const script = fc.array(
  fc.tuple(fc.nat(60), fc.nat(3), fc.array(fc.constantFrom('x', 'y', '', '}'), { maxLength: 3 })),
  {
    maxLength: 4,
  },
);
const apply = (lines, steps) => steps.reduce((code, [at, count, added]) => code.toSpliced(at, count, ...added), lines);
const codeLike = numbered(60, (index) => ['', '}'][index % 5] ?? `line ${index}`);

test('the delta shows every edit, at its line today, and nothing when there is none', () => {
  fc.assert(
    fc.property(script, script, script, (shared, dropped, fix) => {
      const [then, now] = [dropped, fix].map((steps) => apply(apply(codeLike, shared), steps));
      const delta = deltaOf(change(codeLike, then), change(codeLike, now));
      expect(undo(delta, now)).toEqual(then);
      expect(deltaOf(change(codeLike, then), change(codeLike, then))).toEqual([]);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('a rebase that only shifts lines is no change, and a fix after it is shown alone', () => {
  const rebased = (lines) => [...numbered(7, (index) => `top ${index}`), ...lines.toSpliced(30, 0, 'upstream')];
  const then = base.with(10, 'first').with(50, 'second');
  expect(deltaOf(change(base, then), change(rebased(base), rebased(then)))).toEqual([]);
  const [{ hunks }] = deltaOf(change(base, then), change(rebased(base), rebased(then.with(50, 'fixed'))));
  expect(hunks).toMatchObject([
    {
      newStart: 56,
      lines: [' line 48', ' line 49', ' line 50', '-second', '+fixed', ' line 52', ' line 53', ' line 54'],
    },
  ]);
});

test('a rebase that changed the reviewed lines hides neither what is new nor what is gone', () => {
  const upstream = base.with(10, 'theirs');
  const delta = deltaOf(change(base, base.toSpliced(10, 1, 'mine', 'guard')), change(upstream, base.with(10, 'mine')));
  expect(edits(delta)).toEqual(['-guard', '-theirs', '+mine']);
  const restored = deltaOf(
    change(base, base.with(10, 'mine').toSpliced(15, 1)),
    change(upstream, base.with(10, 'mine')),
  );
  expect(edits(restored)).toEqual(['+line 16', '-theirs', '+mine']);
});

test('the same line added in another place is a change, with or without context', () => {
  const [then, now] = [10, 40].map((at) => change(base, base.toSpliced(at, 0, 'unlock()')));
  expect(edits(deltaOf(then, now))).toEqual(['-unlock()', '+unlock()']);
  const bare = (at) => [{ ...then[0], hunks: [{ oldStart: at, newStart: at + 1, lines: ['+unlock()'] }] }];
  expect(deltaOf(bare(10), bare(40))[0].hunks).toMatchObject([{ newStart: 11 }, { newStart: 41 }]);
});

test('files that join or leave the change, or only change their mode, are in the delta', () => {
  const [edited] = change(base, base.with(5, 'new'));
  const added = addedFile('b.ts', ['b']);
  expect(deltaOf([edited], [edited, added])).toEqual([added]);
  const left = deltaOf([edited, added], []);
  expect(left.map((file) => file.change)).toEqual(['modified', 'deleted']);
  expect(edits(left)).toEqual(['-new', '+line 6', '-b']);
  expect(deltaOf([edited], [{ ...edited, remark: 'mode' }])).toEqual([{ ...edited, remark: 'mode', hunks: [] }]);
});

test('a five-line fix to a new file of 100 kB packs into a few hundred bytes', () => {
  const lines = numbered(4000, (index) => `const value${index} = f(${index});`);
  const fixed = lines.toSpliced(2000, 5, ...numbered(5, (index) => `fixed(${index});`));
  const [shard] = pack(targetOf(deltaOf([addedFile('a.ts', lines)], [addedFile('a.ts', fixed)])));
  expect(shard.text).toContain('2001+fixed(0);');
  expect(shard.bytes).toBeLessThan(600);
});

test('a file that was rewritten or shuffled is sent as it stands', () => {
  const lines = numbered(20_000);
  for (const rewritten of [lines.map((line) => `new ${line}`), lines.toReversed()]) {
    const now = addedFile('a.ts', rewritten);
    expect(deltaOf([addedFile('a.ts', lines)], [now])[0]).toBe(now);
  }
});
